package dev.joist.cli.internal.options;

import dev.joist.core.storage.Storages;
import dev.joist.inference.JoistException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One value of an option.
 *
 * @param origin the file and line that gave it; empty for the command line
 * @param directory where it starts, if it is a relative path
 */
public record Setting(String text, String origin, Path directory) {
  /** Hadoop also writes a scheme with one slash, as in {@code hdfs:/data}. */
  private static final Pattern WITH_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  /** Returns the file of this machine that it names. */
  public Path path() {
    if (Storages.hasScheme(text)) {
      throw new JoistException(
          "contracts, recipes and joist.yaml are read from a path of this machine, not from "
              + text.substring(0, text.indexOf(':'))
              + "://");
    }
    return directory.resolve(text);
  }

  /** Returns the name of a file that may also lie in a store. */
  public String address() {
    return WITH_SCHEME.matcher(text).lookingAt() ? text : path().toString();
  }

  /** Returns what {@code reader} makes of the value. If it refuses, the cause names the origin. */
  public <T> T read(Function<String, T> reader) {
    try {
      return reader.apply(text);
    } catch (NumberFormatException e) {
      throw new JoistException(
          prefix() + "'" + text + "' is not a number that the option takes", e);
    } catch (JoistException e) {
      throw origin.isEmpty() ? e : new JoistException(prefix() + e.template(), e);
    }
  }

  private String prefix() {
    return origin.isEmpty() ? "" : origin + ": ";
  }
}
