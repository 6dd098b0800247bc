package dev.joist.validator;

import java.util.Locale;

/**
 * A preset that chooses which rules run, and whether breaking each rule is an error or only a
 * warning. A rule that only warns is said to be allowed.
 */
public enum Profile {
  /** Every field has one type that any Parquet reader handles. */
  STRICT,
  /**
   * Runs the same rules as {@link #STRICT}, but gives a warning instead of an error wherever the
   * data can still be stored without loss. A few rules, such as {@code unused-path}, stay errors
   * unless the user allows them by name, as with {@code --allow}.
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
