package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Setting;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.source.KnownArchives;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.Storages;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.InputSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps each file that a run writes apart from all else that it reads or writes. */
final class OutputGuard {
  /**
   * What a run reads.
   *
   * @param isRemote whether none of it is on this machine
   * @param standardInput the file that standard input comes from, if it is a file and is read
   */
  record Reading(Engine engine, Input input, boolean isRemote, Optional<Path> standardInput) {
    Storage storage() {
      return engine.storageOf(input);
    }
  }

  private final @Nullable Reading reading;
  private final Set<String> claimed = new HashSet<>();

  /** The files that say how to run. */
  private final Set<String> settings = new HashSet<>();

  private @Nullable Sources sources;

  /** Takes null for a run that reads no data. */
  OutputGuard(@Nullable Reading reading) {
    this.reading = reading;
  }

  void protect(Path setting) {
    settings.add(identity(setting));
  }

  void release(Path setting) {
    settings.remove(identity(setting));
  }

  void claim(Setting file) {
    String name = file.address();
    String identity = Storages.isRemote(name) ? name : claimLocal(name);
    if (!claimed.add(identity)) {
      throw new JoistException(name + " is named for two outputs");
    }
  }

  /** Refuses an object that is one of the inputs. The library sees to that for its own outputs. */
  void checkNotInput(StoragePath object) throws IOException {
    if (reading != null) {
      sources(reading).checkNotAmong(object);
    }
  }

  void checkNotInput(Path file) {
    try {
      if (reading != null && !reading.isRemote && Files.isRegularFile(file)) {
        sources(reading).checkNotAmong(reading.storage().localFile(file));
        if (reading.standardInput.isPresent()
            && Files.isSameFile(reading.standardInput.get(), file)) {
          throw new JoistException(
              file + " is also standard input, and an input is never overwritten");
        }
      }
    } catch (IOException e) {
      throw JoistException.cannot("compare " + file + " with the inputs", e);
    }
  }

  /** Refuses a file that a second run would read as data. */
  void checkNotRead(Object name, ConverterSettings.PathName file) {
    if (reading == null) {
      return;
    }

    try {
      StoragePath path = file.in(reading.storage());
      // Listing a bucket takes a while, and cannot find a file of this machine.
      if (!reading.isRemote || !path.location().startsWith("file:")) {
        sources(reading).checkNotRead(path);
      }
    } catch (IOException e) {
      throw JoistException.cannot("compare " + name + " with the inputs", e);
    }
  }

  private String claimLocal(String name) {
    Path file = localPath(name);
    checkNotInput(file);
    if (settings.contains(identity(file))) {
      throw new JoistException(file + " is also read by this run, and is not overwritten");
    }
    return identity(file);
  }

  /** Returns the file that a name stands for, which may start with {@code file://}. */
  static Path localPath(String name) {
    try {
      return Path.of(Storages.HERE.path(name).toString());
    } catch (IOException e) {
      throw JoistException.cannot("look up " + name, e);
    }
  }

  private Sources sources(Reading of) throws IOException {
    sources =
        sources != null
            ? sources
            : InputSettings.of(of.input)
                .selection()
                .findIn(of.storage(), Selection.Expected.LATER, KnownArchives.NONE);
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
