package dev.joist.inference;

import java.util.Locale;

/** Whether a finding fails the run. */
public enum Severity {
  /** The run fails. */
  ERROR,
  /** The finding is reported but the run goes on, as when the user has allowed the broken rule. */
  WARNING;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
