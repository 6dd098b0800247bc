package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.FileNames;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the names that log rotation gives to files, such as {@code app.jsonl.1}. */
final class RotatedNames {
  /**
   * Matches a name that ends in a rotation number of up to three digits. A longer number is a date
   * or a serial number.
   */
  private static final Pattern NUMBER_LAST = Pattern.compile("(?s)(.+)\\.(\\d{1,3})");

  private static final Pattern NUMBER_INSIDE =
      Pattern.compile("(?s)(.+)[-._](\\d{1,3})(\\.[a-zA-Z]+)");

  /**
   * The parsed name of a rotated log file, such as {@code app.jsonl.2.gz} or {@code app.2.jsonl}.
   * Each rotation renames the file to a higher number, and a newer file takes over the old name.
   *
   * @param log the URI of the log file that is being written, such as {@code app.jsonl}
   * @param isCertain false if the name could also be that of an ordinary numbered file, such as
   *     {@code part-2.jsonl}
   */
  record Generation(Place log, int number, boolean isCertain) {}

  private RotatedNames() {}

  static Optional<Generation> generation(Place place) {
    String name = FileNames.withoutCompression(place.name());
    Matcher last = NUMBER_LAST.matcher(name);
    if (last.matches()) {
      return Optional.of(
          new Generation(
              place.withName(last.group(1)),
              Integer.parseInt(last.group(2)),
              /* isCertain= */ true));
    }
    Matcher inside = NUMBER_INSIDE.matcher(name);
    return inside.matches()
        ? Optional.of(
            new Generation(
                place.withName(inside.group(1) + inside.group(3)),
                Integer.parseInt(inside.group(2)),
                /* isCertain= */ false))
        : Optional.empty();
  }

  /**
   * Returns the names that a file may have had before log rotation. Rotation adds a suffix, either
   * at the end of the name or before the extension. For both {@code app.jsonl.1} and {@code
   * app-0301.jsonl.gz}, the result includes {@code app.jsonl}.
   */
  static Set<String> withoutSuffix(String name) {
    String plain = FileNames.withoutRotation(name);
    int dot = plain.lastIndexOf('.');
    String compression = name.substring(FileNames.withoutCompression(name).length());
    Set<String> names = new HashSet<>();
    for (int end = 1; end < name.length(); end++) {
      if (startsSuffix(name, end)) {
        names.add(name.substring(0, end));
        if (end < dot) {
          names.add(name.substring(0, end) + plain.substring(dot));
          names.add(name.substring(0, end) + plain.substring(dot) + compression);
        }
      }
    }
    return names;
  }

  /**
   * Like {@link #withoutSuffix}, but also for an archive that a logger named after the log inside
   * it.
   */
  static Set<String> earlierNames(Place place) {
    Set<String> names = withoutSuffix(place.name());
    if (place.isMember()) {
      names.addAll(withoutSuffix(place.file().name()));
    }
    return names;
  }

  /** Returns what can come before the number in the names of a log's {@link Generation}s. */
  static List<String> startsOfGenerations(String log) {
    String stem = log.substring(0, Math.max(0, log.lastIndexOf('.')));
    return stem.isEmpty()
        ? List.of(log + ".")
        : List.of(log + ".", stem + "-", stem + ".", stem + "_");
  }

  /**
   * Returns whether a suffix can start at this index: at punctuation, or at a digit that follows a
   * letter. So {@code part10} is not {@code part1} with a suffix.
   */
  private static boolean startsSuffix(String name, int at) {
    return !Character.isLetterOrDigit(name.charAt(at))
        || (Character.isDigit(name.charAt(at)) && Character.isLetter(name.charAt(at - 1)));
  }
}
