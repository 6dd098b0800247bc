package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Collects the fields that a target system, such as BigQuery, cannot hold, so that one error can
 * name them together.
 */
public final class Misfits {
  private static final int MOST_NAMED = 20;

  /**
   * Matches control characters, and sequences such as "##[" that a CI system reads as commands in
   * its log. Field names that contain them are refused, because SQL has no way to escape them in a
   * quoted name. Printing the schema would send them raw to a terminal or a CI log.
   */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]|\\n\\s*::|##\\w*\\[");

  private final String system;
  private final List<String> found = new ArrayList<>();

  Misfits(String system) {
    this.system = system;
  }

  void add(FieldPath path, String why) {
    found.add(path + " (" + why + ")");
  }

  /**
   * Records that the system cannot hold a nanosecond timestamp field, and returns an empty string
   * in place of its type name.
   */
  String nanos(FieldPath path) {
    add(path, "it has no nanoseconds; declare a timestamp, and add " + Option.NORMALIZE_TIMES);
    return "";
  }

  /** Checks the names of a struct's fields for a system in which names are case-insensitive. */
  void checkNames(FieldPath path, Type.Struct struct) {
    Set<String> seen = new HashSet<>();
    for (Type.Field field : struct.fields()) {
      checkName(path.key(field.name()), field.name());
      if (!seen.add(field.name().toLowerCase(Locale.ROOT))) {
        add(path.key(field.name()), "its name differs from another only by case");
      }
    }
  }

  void checkName(FieldPath path, String name) {
    if (name.isEmpty() || UNSAFE.matcher(name).find()) {
      add(path, name.isEmpty() ? "its name is empty" : "its name has a control sequence");
    }
  }

  /**
   * Returns {@code schema} if every field fits. Otherwise throws a {@link JoistException} that
   * names the first 20 fields that do not.
   */
  String orElse(String schema) {
    if (found.isEmpty()) {
      return schema;
    }
    String more =
        found.size() > MOST_NAMED
            ? " and " + Words.number(found.size() - MOST_NAMED) + " more"
            : "";
    throw new JoistException(
        system + " cannot hold " + found.stream().limit(MOST_NAMED).collect(joining(", ")) + more);
  }

  /** Quotes a name as an SQL identifier, and doubles any quote character inside the name. */
  static String quote(String name, String quote) {
    return quote + name.replace(quote, quote + quote) + quote;
  }
}
