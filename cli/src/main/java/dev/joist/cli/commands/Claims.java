package dev.joist.cli.commands;

import dev.joist.core.Facade;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.local.LocalStorage;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps each file that a run writes apart from all else that it reads or writes. */
final class Claims {
  private final Engine engine;
  private final Input input;
  private final Optional<Path> standardInput;
  private final Set<String> claimed = new HashSet<>();

  /** The files that say how to run. */
  private final Set<String> settings = new HashSet<>();

  private @Nullable Sources sources;

  /** Takes the file that standard input comes from, if it is a file and is read. */
  Claims(Engine engine, Input input, Optional<Path> standardInput) {
    this.engine = engine;
    this.input = input;
    this.standardInput = standardInput;
  }

  void protect(Path setting) {
    settings.add(identity(setting));
  }

  void release(Path setting) {
    settings.remove(identity(setting));
  }

  void claim(Path file) {
    checkNotInput(file);
    if (settings.contains(identity(file))) {
      throw new JoistException(file + " is also read by this run, and is not overwritten");
    }
    if (!claimed.add(identity(file))) {
      throw new JoistException(file + " is named for two outputs");
    }
  }

  void checkNotInput(Path file) {
    try {
      if (Files.isRegularFile(file)) {
        sources().checkNotAmong(engine.storage(input).path(engine.address(file)));
        if (standardInput.isPresent() && Files.isSameFile(standardInput.get(), file)) {
          throw new JoistException(
              file + " is also standard input, and an input is never overwritten");
        }
      }
    } catch (IOException e) {
      throw JoistException.cannot("compare " + file + " with the inputs", e);
    }
  }

  /** Refuses a file that a second run would read as data. */
  void checkNotRead(String address) {
    try {
      sources().checkNotRead(engine.storage(input).path(address));
    } catch (IOException e) {
      throw JoistException.cannot("compare " + address + " with the inputs", e);
    }
  }

  private Sources sources() throws IOException {
    sources = sources != null ? sources : Facade.unwrap(input).findIn(engine.storage(input));
    return sources;
  }

  private static String identity(Path file) {
    try {
      return LocalStorage.HERE.path(file).identity();
    } catch (IOException e) {
      throw JoistException.cannot("look up " + file, e);
    }
  }
}
