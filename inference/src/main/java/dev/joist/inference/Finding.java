package dev.joist.inference;

import java.util.List;

/**
 * All the values at one path that break one rule.
 *
 * @param doc the rule
 * @param severity a warning if the finding was allowed
 * @param path the field; empty for a whole record or file
 * @param count how many values break the rule
 * @param message what is wrong; it quotes no data value
 * @param fix what the user can do about the finding
 * @param locations where the first five of the values are in the input
 * @param allowable whether allowing the rule turns this finding into a warning
 */
public record Finding(
    RuleDoc doc,
    Severity severity,
    FieldPath path,
    long count,
    String message,
    String fix,
    List<Location> locations,
    boolean allowable) {
  /** Copies the locations. */
  public Finding {
    locations = List.copyOf(locations);
  }

  /** Creates an error with the rule's usual remedy. */
  public Finding(
      RuleDoc doc, FieldPath path, long count, List<Location> locations, String message) {
    this(doc, Severity.ERROR, path, count, message, doc.remedy(), locations, doc.canBeAllowed());
  }

  /** Returns the rule's name, such as {@code union}. */
  public String rule() {
    return doc.name();
  }

  /** Returns a copy of this finding with another fix. */
  public Finding withFix(String fix) {
    return new Finding(doc, severity, path, count, message, fix, locations, allowable);
  }

  /** Returns a copy of this finding with other locations. */
  public Finding withLocations(List<Location> locations) {
    return new Finding(doc, severity, path, count, message, fix, locations, allowable);
  }

  /** Returns a copy of this finding that is a warning. */
  public Finding asWarning() {
    return new Finding(doc, Severity.WARNING, path, count, message, fix, locations, allowable);
  }

  /** Returns a copy of this finding that stays an error, even if the user allows its rule. */
  public Finding neverAllowed() {
    return new Finding(doc, severity, path, count, message, fix, locations, false);
  }

  /**
   * Returns a copy of this finding with each option spelled for the caller, as a flag or a builder
   * method. Locations are reworded too, because a location in an expression has the expression's
   * option as its file name.
   */
  Finding wordedFor(Caller caller) {
    List<Location> worded =
        locations.stream()
            .map(at -> new Location(caller.word(at.file()), at.line(), at.column(), at.value()))
            .toList();
    return new Finding(
        doc, severity, path, count, caller.word(message), caller.word(fix), worded, allowable);
  }
}
