package dev.joist.validator.internal.report;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.Finding;
import java.util.stream.Stream;

/** Words a finding for the reports that have no place of their own for its data set. */
final class FindingText {
  private FindingText() {}

  /**
   * Returns what comes before a text about a finding: its data set and its part, as in "orders: ",
   * or nothing.
   */
  static String scope(Finding finding) {
    return Stream.concat(finding.dataset().stream(), finding.part().stream())
        .map(name -> name + ": ")
        .collect(joining());
  }

  static String message(Finding finding) {
    return scope(finding) + finding.message();
  }
}
