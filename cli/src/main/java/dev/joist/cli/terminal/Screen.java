package dev.joist.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/**
 * Standard output or standard error. Text is written as UTF-8.
 *
 * @param watched whether the stream is a terminal, as opposed to a pipe or a log file
 * @param redraws whether the terminal can erase and redraw a line, as a progress bar needs
 */
public record Screen(OutputStream stream, boolean watched, boolean redraws, boolean colour) {
  public static Screen of(OutputStream stream, boolean terminal, Map<String, String> environment) {
    boolean capable = terminal && !"dumb".equals(environment.get("TERM"));
    return new Screen(
        stream, terminal, capable, capable && environment.getOrDefault("NO_COLOR", "").isEmpty());
  }

  public void print(String text) {
    try {
      stream.write(text.getBytes(UTF_8));
      stream.flush();
    } catch (IOException e) {
      throw JoistException.cannot("print", e);
    }
  }

  /** Prints a final error message, and ignores any failure to write it. */
  public void printLastWords(String text) {
    try {
      print(text);
    } catch (JoistException closed) {
      // The stream cannot be written, so only the exit status reports the failure.
    }
  }
}
