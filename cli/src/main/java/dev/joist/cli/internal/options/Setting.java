package dev.joist.cli.internal.options;

import dev.joist.core.storage.Storages;
import dev.joist.inference.JoistException;
import java.io.File;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One value of an option, from the command line or the config file.
 *
 * @param origin the config file and line that gave the value, such as {@code joist.yaml:3}; empty
 *     for the command line
 * @param directory the directory against which the value is resolved, if it is a relative path
 */
public record Setting(String text, String origin, Path directory) {
  /** What stands for the name of a part of a split input. */
  public static final String PART = "{}";

  /**
   * Matches the scheme at the start of a URI. One slash after the colon is enough, because Hadoop
   * also accepts URIs such as {@code hdfs:/data}.
   */
  private static final Pattern WITH_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  /** Returns the value as a local path. Throws if it is a URI such as {@code s3://bucket/key}. */
  public Path path() {
    if (Storages.hasScheme(text)) {
      throw new JoistException(
          "contracts, recipes and joist.yaml are read from a path of this machine, not from "
              + text.substring(0, text.indexOf(':'))
              + "://");
    }
    return directory.resolve(text);
  }

  /**
   * Returns the value as the name of a local or remote file. A URI is returned as it is, and a
   * local path is resolved against {@link #directory}.
   */
  public String address() {
    return WITH_SCHEME.matcher(text).lookingAt() ? text : path().toString();
  }

  /**
   * Returns the value as the name of an input, the way it would be typed in another directory. A
   * glob stays a glob.
   */
  String seenFrom(Path other) {
    if (WITH_SCHEME.matcher(text).lookingAt() || new File(text).isAbsolute()) {
      return text;
    }
    Path way = directory.startsWith(other) ? other.relativize(directory) : directory;
    return way.toString().isEmpty() ? text : way + "/" + text;
  }

  /**
   * Parses the value with {@code reader}. If that fails for a value from the config file, the error
   * message starts with the value's origin, such as {@code joist.yaml:3}.
   */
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

  /** Returns the value for one part of a split input. */
  public Setting ofPart(String name) {
    return new Setting(text.replace(PART, name), origin, directory);
  }

  /** Returns the value as a whole number. */
  public long number() {
    return read(Long::parseLong);
  }

  private String prefix() {
    return origin.isEmpty() ? "" : origin + ": ";
  }
}
