package dev.joist.inference;

import java.util.Locale;

/** Whether a finding fails the run. */
public enum Severity {
  /** The run fails. */
  ERROR,
  /** The finding was allowed, and the run goes on. */
  WARNING;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
