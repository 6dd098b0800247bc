package dev.joist.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.cli.terminal.Screen;
import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.StoragePath;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where a command writes text, such as a schema or a report: a standard stream, a device, or a file
 * that appears only when it is complete.
 */
sealed interface Destination {
  /**
   * A callback that writes content to a stream and returns an outcome, such as whether the input
   * passed. The callback must leave the stream open.
   */
  interface Filler<T> {
    T fill(OutputStream out) throws IOException;
  }

  /**
   * Calls {@code filler} to write to this destination, and returns the filler's result. Throws
   * {@link JoistException} if writing fails.
   *
   * @param keep decides from the filler's result whether to commit the output file or discard it.
   *     It is ignored for a stream or a device.
   */
  <T> T fill(Filler<T> filler, Predicate<T> keep);

  /** Returns the standard stream that this destination writes to, or empty for a file or device. */
  default Optional<Screen> shownOn() {
    return Optional.empty();
  }

  default void write(String text) {
    fill(
        out -> {
          out.write(text.getBytes(UTF_8));
          return text;
        },
        written -> true);
  }

  record ToScreen(Screen screen) implements Destination {
    @Override
    public <T> T fill(Filler<T> filler, Predicate<T> keep) {
      try {
        return filler.fill(screen.stream());
      } catch (IOException e) {
        throw JoistException.cannot("print", e);
      }
    }

    @Override
    public Optional<Screen> shownOn() {
      return Optional.of(screen);
    }
  }

  /** A device or a named pipe. Text is written directly to it, with no temporary file. */
  record ToDevice(Path path) implements Destination {
    @Override
    public <T> T fill(Filler<T> filler, Predicate<T> keep) {
      try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.WRITE)) {
        return filler.fill(out);
      } catch (IOException e) {
        throw JoistException.cannot("write " + path, e);
      }
    }
  }

  record ToFile(StoragePath path, boolean overwrite) implements Destination {
    /** Checks that the file can be created, so that a bad path fails before any work is done. */
    public ToFile {
      try {
        Output.checkReplaceable(path, overwrite);
        path.create(overwrite).close();
      } catch (IOException e) {
        throw JoistException.cannot("write " + path, e);
      }
    }

    @Override
    public <T> T fill(Filler<T> filler, Predicate<T> keep) {
      try (Output output = path.create(overwrite);
          OutputFile file = output.file()) {
        T outcome = filler.fill(file.stream());
        if (keep.test(outcome)) {
          file.finish();
          output.commit();
        }
        return outcome;
      } catch (IOException e) {
        throw JoistException.cannot("write " + path, e);
      }
    }
  }
}
