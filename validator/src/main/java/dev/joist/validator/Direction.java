package dev.joist.validator;

import java.util.Locale;

/** Which of two contracts must accept all the records of the other. */
public enum Direction {
  /** The new contract accepts every record that the old contract accepts. A loader needs this. */
  BACKWARD,
  /** The old contract accepts every record that the new contract accepts. Readers need this. */
  FORWARD,
  /** Both {@link #BACKWARD} and {@link #FORWARD}. */
  FULL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
