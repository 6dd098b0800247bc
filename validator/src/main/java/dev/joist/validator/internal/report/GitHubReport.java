package dev.joist.validator.internal.report;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import java.util.List;

/**
 * Renders each finding as a workflow command, which GitHub Actions shows as an annotation at the
 * finding's first location.
 */
public final class GitHubReport {
  /**
   * How many annotations of one severity GitHub shows for one workflow step. If there are more
   * findings, the tenth annotation lists all the remaining ones.
   */
  private static final int MOST_SHOWN = 10;

  private GitHubReport() {}

  public static String render(Result result) {
    StringBuilder out = new StringBuilder();
    result
        .failures()
        .forEach(
            failure -> out.append("::error title=joist could not run::" + text(failure) + "\n"));
    for (Severity severity : Severity.values()) {
      List<Finding> findings =
          result.findings().stream().filter(finding -> finding.severity() == severity).toList();
      int room =
          Math.max(1, MOST_SHOWN - (severity == Severity.ERROR ? result.failures().size() : 0));
      int alone = findings.size() <= room ? findings.size() : room - 1;
      for (Finding finding : findings.subList(0, alone)) {
        out.append(
            "::"
                + severity
                + " "
                + place(finding)
                + "title="
                + property("joist " + finding.rule())
                + "::"
                + details(finding)
                + "\n");
      }
      List<Finding> rest = findings.subList(alone, findings.size());
      if (!rest.isEmpty()) {
        out.append(
            "::"
                + severity
                + " title="
                + property("joist: " + Words.count(rest.size(), "more " + severity))
                + "::");
        out.append(
            rest.stream()
                .map(finding -> finding.rule() + ": " + details(finding))
                .collect(joining("%0A%0A", "", "\n")));
      }
    }
    return out.toString();
  }

  private static String place(Finding finding) {
    return finding.locations().stream()
        .findFirst()
        .map(
            first ->
                "file="
                    + property(first.file())
                    + ",line="
                    + first.line()
                    + ",col="
                    + first.column()
                    + ",")
        .orElse("");
  }

  private static String details(Finding finding) {
    return text(FindingText.message(finding))
        + finding.locations().stream()
            .map(location -> "%0A--> " + text(LocationText.show(location)))
            .collect(joining())
        + "%0Afix: "
        + text(finding.fix());
  }

  private static String text(String text) {
    return Quoting.printable(text).replace("%", "%25");
  }

  private static String property(String text) {
    return text(text).replace(":", "%3A").replace(",", "%2C");
  }
}
