package dev.joist.validator;

import java.util.Locale;

/**
 * A preset that chooses which rules run, and which of them are allowed. Breaking an allowed rule is
 * a warning instead of an error.
 */
public enum Profile {
  /** Every field has one type that any Parquet reader handles. */
  STRICT,
  /**
   * The rules of {@link #STRICT}, with every rule allowed that can be, so that breaking it is only
   * a warning. No value is lost. A few rules, such as {@code unused-path}, are not allowed by this
   * profile: the user must name them, as with {@code --allow}.
   */
  LENIENT,
  /**
   * Adds the rules for JSON that Apache Drill is to read directly. They describe the subset of JSON
   * that Drill's ticket DRILL-6062 proposes.
   */
  DRILL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
