package dev.joist.validator;

import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.validator.internal.report.GitHubReport;
import dev.joist.validator.internal.report.HtmlReport;
import dev.joist.validator.internal.report.JUnitReport;
import dev.joist.validator.internal.report.JsonReport;
import dev.joist.validator.internal.report.ReportStarts;
import dev.joist.validator.internal.report.SarifReport;
import dev.joist.validator.internal.report.TextReport;
import java.util.Locale;
import java.util.function.BiFunction;

/** The forms in which a {@link Result} can be reported. */
public enum ReportFormat {
  /** Text for people, laid out like a compiler's messages. */
  TEXT(
      (result, style) ->
          new TextReport(style.colour()).render(result, style.verbose(), style.quiet())),
  /** A JSON document for programs to read. */
  JSON((result, style) -> JsonReport.render(result)),
  /** SARIF 2.1.0, for code scanning. */
  SARIF((result, style) -> SarifReport.render(result)),
  /** JUnit XML, for a CI system's test view. */
  JUNIT((result, style) -> JUnitReport.render(result)),
  /** Annotations for GitHub Actions. */
  GITHUB((result, style) -> GitHubReport.render(result)),
  /** A self-contained HTML page that shows the problems found and every field of the input. */
  HTML((result, style) -> HtmlReport.render(result));

  @SuppressWarnings("ImmutableEnumChecker") // The renderers have no state.
  private final BiFunction<Result, ReportStyle, String> renderer;

  ReportFormat(BiFunction<Result, ReportStyle, String> renderer) {
    this.renderer = renderer;
  }

  /**
   * Returns whether a file is a Joist report in any format, and so may be overwritten by a new
   * report.
   *
   * @param start the file's first few thousand characters
   */
  public static boolean isReport(String start) {
    return ReportStarts.matches(start);
  }

  /** Returns the report, without colour, and without quoting any value from the input. */
  public String render(Result result) {
    return render(result, ReportStyle.PLAIN);
  }

  /** Returns the report in the given style. */
  public String render(Result result, ReportStyle style) {
    return renderer.apply(style.showValues() ? result : withoutValues(result), style);
  }

  /** Removes the input values that a result's findings quote, so that no renderer can leak them. */
  private static Result withoutValues(Result result) {
    return result.withFindings(
        result.findings().stream()
            .map(
                finding ->
                    finding.withLocations(
                        finding.locations().stream()
                            .map(at -> new Location(at.file(), at.line(), at.column(), ""))
                            .toList()))
            .toList());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
