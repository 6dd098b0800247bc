package dev.joist.validator.internal.report;

import dev.joist.inference.Finding;

/** Words a finding for the reports that have no place of their own for its data set. */
final class FindingText {
  private FindingText() {}

  /**
   * Returns what comes before a text about a finding: the name of its data set, as in "orders: ",
   * or nothing.
   */
  static String scope(Finding finding) {
    return finding.dataset().map(name -> name + ": ").orElse("");
  }

  static String message(Finding finding) {
    return scope(finding) + finding.message();
  }
}
