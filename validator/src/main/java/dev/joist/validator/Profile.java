package dev.joist.validator;

import java.util.Locale;

/** A set of rules, and which of them are allowed. */
public enum Profile {
  /** Every field has one type that any Parquet reader handles. */
  STRICT,
  /** The rules of {@link #STRICT}, with all allowed that can be. No value is lost. */
  LENIENT,
  /** The subset of DRILL-6062, for JSON that Apache Drill is to read directly. */
  DRILL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
