package dev.joist.inference;

import java.util.List;

/**
 * All the values at one path that break one rule.
 *
 * @param rule the rule's name, such as {@code union}
 * @param severity a warning if the finding was allowed
 * @param path the field; empty for a whole record or file
 * @param count how many values offend
 * @param message what is wrong; it quotes no data value
 * @param fix the way out
 * @param locations the first five places
 */
public record Finding(
    String rule,
    Severity severity,
    FieldPath path,
    long count,
    String message,
    String fix,
    List<Location> locations) {
  /** Copies the locations. */
  public Finding {
    locations = List.copyOf(locations);
  }
}
