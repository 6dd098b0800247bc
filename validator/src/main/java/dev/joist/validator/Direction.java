package dev.joist.validator;

import java.util.Locale;

/** Which of two contracts must accept all the records of the other. */
public enum Direction {
  /** The new one accepts all old records, which a loader needs. */
  BACKWARD,
  /** The old one accepts all new records, which readers need. */
  FORWARD,
  /** Both. */
  FULL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
