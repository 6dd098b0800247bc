package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Setting;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.source.KnownArchives;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Stops a run from writing over its inputs or its settings files (schemas, recipes and the config
 * file), and from writing two outputs to one file. Each check throws if it finds such a clash.
 */
final class OutputGuard {
  /**
   * The data that a run reads.
   *
   * @param isRemote whether all inputs are remote, such as objects in S3
   * @param standardInput the file that standard input is redirected from, if there is one and the
   *     run reads standard input
   * @param mayBeMissing whether an input that cannot be listed is left for the run to report, so
   *     that it does not stop the other inputs
   */
  record Reading(
      Engine engine,
      Input input,
      boolean isRemote,
      Optional<Path> standardInput,
      boolean mayBeMissing) {
    Storage storage() {
      return engine.storageOf(input);
    }
  }

  private final List<Reading> readings;
  private final Set<String> claimed = new HashSet<>();

  /**
   * The files that configure the run: schemas, recipes and the config file. Each is held as its
   * {@link #identity}, so that different paths to one file compare equal.
   */
  private final Set<String> settings = new HashSet<>();

  private final Map<Reading, Sources> sources = new HashMap<>();

  /** Creates a guard. A run that reads no data, such as {@code diff}, has no readings. */
  OutputGuard(List<Reading> readings) {
    this.readings = readings;
  }

  /**
   * Marks a file that configures the run, such as a schema, so that a later {@link #claim} of that
   * file as an output throws.
   */
  void protect(Path setting) {
    settings.add(identity(setting));
  }

  /** Undoes {@link #protect}, so that an output may replace this settings file. */
  void release(Path setting) {
    settings.remove(identity(setting));
  }

  /**
   * Reserves a file as an output. Throws if the file is already reserved. For a local file, also
   * throws if the file is an input or was passed to {@link #protect}.
   */
  void claim(Setting file) {
    String name = file.address();
    String identity = Storages.isRemote(name) ? name : claimLocal(name);
    if (!claimed.add(identity)) {
      throw new JoistException(name + " is named for two outputs");
    }
  }

  /**
   * Throws if a remote output, such as an S3 object, is also one of the inputs. Call this for text
   * outputs, such as reports. Data files do not need the call, because the Joist library checks
   * them itself.
   */
  void checkNotInput(StoragePath object) throws IOException {
    for (Reading reading : readings) {
      sources(reading).checkNotAmong(object);
    }
  }

  void checkNotInput(Path file) {
    readings.forEach(reading -> checkNotInput(file, reading));
  }

  private void checkNotInput(Path file, Reading reading) {
    try {
      if (!reading.isRemote && Files.isRegularFile(file)) {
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

  /**
   * Throws if the output {@code file} would be picked up as input when the command runs again. For
   * example, a JSON report written into an input directory would be read as data by the next run.
   */
  void checkNotRead(Object name, ConverterSettings.PathName file) {
    readings.forEach(reading -> checkNotRead(name, file, reading));
  }

  private void checkNotRead(Object name, ConverterSettings.PathName file, Reading reading) {

    try {
      StoragePath path = file.in(reading.storage());
      // Skip the check if the output is local and all inputs are remote. Listing a bucket is slow,
      // and the listing could never contain a local file.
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

  /** Returns the local path for a file name, which may start with {@code file://}. */
  static Path localPath(String name) {
    try {
      return Path.of(Storages.HERE.path(name).toString());
    } catch (IOException e) {
      throw JoistException.cannot("look up " + name, e);
    }
  }

  private Sources sources(Reading of) throws IOException {
    Sources found = sources.get(of);
    if (found == null) {
      try {
        found =
            InputSettings.of(of.input)
                .selection()
                .findIn(of.storage(), Selection.Expected.LATER, KnownArchives.NONE);
      } catch (IOException e) {
        if (!of.mayBeMissing) {
          throw e;
        }
        found = Sources.of(List.of(), Syntax.STRICT);
      }
      sources.put(of, found);
    }
    return found;
  }

  private static String identity(Path file) {
    try {
      return LocalStorage.HERE.path(file).identity();
    } catch (IOException e) {
      throw JoistException.cannot("look up " + file, e);
    }
  }
}
