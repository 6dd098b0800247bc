package dev.joist.validator.internal.report;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import java.util.stream.Stream;

/**
 * Renders JUnit XML with one test case for each finding. An error is a failed test. A warning is a
 * passed test with the warning as its output. A data set that could not be run is a test with an
 * error.
 */
public final class JUnitReport {
  private JUnitReport() {}

  public static String render(Result result) {
    String counts =
        "name=\"joist\" tests=\""
            + Math.max(1, result.findings().size() + result.failures().size())
            + "\" failures=\""
            + result.count(Severity.ERROR)
            + "\" errors=\""
            + result.failures().size()
            + "\"";
    StringBuilder out = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.append("<testsuites " + counts + ">\n  <testsuite " + counts + ">\n");
    if (result.findings().isEmpty() && result.failures().isEmpty()) {
      out.append("    <testcase classname=\"joist\" name=\"input conforms\"/>\n");
    }
    result.findings().forEach(finding -> out.append(testCase(finding)));
    for (Result.Part part : result.parts()) {
      part.failure()
          .ifPresent(
              cause ->
                  out.append(
                      "    <testcase classname=\"joist\" name=\""
                          + Markup.escape(part.name())
                          + "\">\n      <error message=\""
                          + Markup.escape(cause.messageFor(result.caller()))
                          + "\"/>\n    </testcase>\n"));
    }
    String summary =
        Stream.concat(Stream.of(Summary.of(result)), result.notes().stream())
            .map(Markup::escape)
            .collect(joining("\n"));
    return out + "    <system-out>" + summary + "</system-out>\n  </testsuite>\n</testsuites>\n";
  }

  private static String testCase(Finding finding) {
    String message = Markup.escape(FindingText.message(finding));
    String places =
        finding.locations().stream()
            .map(location -> "at " + Markup.escape(LocationText.show(location)) + "\n")
            .collect(joining());
    String details = message + "\n" + places + "fix: " + Markup.escape(finding.fix());
    String body =
        finding.severity() == Severity.ERROR
            ? "<failure type=\""
                + finding.rule()
                + "\" message=\""
                + message
                + "\">"
                + details
                + "</failure>"
            : "<system-out>warning: " + details + "</system-out>";
    String name =
        Markup.escape(
            (FindingText.scope(finding)
                    + finding.rule()
                    + " "
                    + (finding.expectation().isEmpty() ? finding.path() : finding.expectation()))
                .strip());
    return "    <testcase classname=\"joist."
        + finding.rule()
        + "\" name=\""
        + name
        + "\">\n      "
        + body
        + "\n    </testcase>\n";
  }
}
