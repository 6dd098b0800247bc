package dev.joist.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/**
 * Standard output or standard error. Text goes out as UTF-8.
 *
 * @param watched whether it is a terminal, and so not a log
 * @param redraws whether a line on it can be drawn again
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

  /** Prints the cause of a failure, if the stream still takes it. */
  public void printLastWords(String text) {
    try {
      print(text);
    } catch (JoistException closed) {
      // The exit status is all that is left to say it with.
    }
  }
}
