package dev.joist.validator;

import java.util.Locale;

/** The kind of compatibility required between an old and a new contract (JSON Schemas). */
public enum Direction {
  /**
   * The new contract accepts every record that the old contract accepts. A job that loads old data
   * with the new contract needs this.
   */
  BACKWARD,
  /**
   * The old contract accepts every record that the new contract accepts. Readers that still expect
   * the old contract need this.
   */
  FORWARD,
  /** Both {@link #BACKWARD} and {@link #FORWARD}. */
  FULL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
