package dev.joist.validator.internal.report;

import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.inference.support.Quoting;
import dev.joist.validator.ReportStyle;

/** One workflow command for each finding, which GitHub Actions shows at its first location. */
public final class GitHubReport {
  private GitHubReport() {}

  public static String render(Result result, ReportStyle style) {
    StringBuilder out = new StringBuilder();
    for (Finding finding : result.findings()) {
      out.append("::").append(finding.severity()).append(' ');
      finding.locations().stream()
          .findFirst()
          .ifPresent(
              first ->
                  out.append(
                      "file="
                          + property(first.file())
                          + ",line="
                          + first.line()
                          + ",col="
                          + first.column()
                          + ","));
      out.append("title=")
          .append(property("joist " + finding.rule()))
          .append("::")
          .append(text(finding.message()));
      for (Location location : finding.locations()) {
        out.append("%0A--> ").append(text(Places.show(location, style)));
      }
      out.append("%0Afix: ").append(text(finding.fix())).append('\n');
    }
    return out.toString();
  }

  private static String text(String text) {
    return Quoting.printable(text).replace("%", "%25");
  }

  private static String property(String text) {
    return text(text).replace(":", "%3A").replace(",", "%2C");
  }
}
