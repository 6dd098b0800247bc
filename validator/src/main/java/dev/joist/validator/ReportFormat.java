package dev.joist.validator;

import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.validator.internal.report.GitHubReport;
import dev.joist.validator.internal.report.HtmlReport;
import dev.joist.validator.internal.report.JUnitReport;
import dev.joist.validator.internal.report.JsonReport;
import dev.joist.validator.internal.report.SarifReport;
import dev.joist.validator.internal.report.TextReport;
import java.util.Locale;
import java.util.function.BiFunction;

/** The forms in which a {@link Result} can be reported. */
public enum ReportFormat {
  /** For people, in the manner of a compiler. */
  TEXT(TextReport::render),
  /** For programs. */
  JSON((result, colour) -> JsonReport.render(result)),
  /** SARIF 2.1.0, for code scanning. */
  SARIF((result, colour) -> SarifReport.render(result)),
  /** JUnit XML, for a CI system's test view. */
  JUNIT((result, colour) -> JUnitReport.render(result)),
  /** Annotations for GitHub Actions. */
  GITHUB((result, colour) -> GitHubReport.render(result)),
  /** One page that needs nothing else, with the findings and every field. */
  HTML((result, colour) -> HtmlReport.render(result));

  @SuppressWarnings("ImmutableEnumChecker") // None has state.
  private final BiFunction<Result, Boolean, String> renderer;

  ReportFormat(BiFunction<Result, Boolean, String> renderer) {
    this.renderer = renderer;
  }

  /** Returns the report, with no data values and no colour. */
  public String render(Result result) {
    return render(result, ReportStyle.PLAIN);
  }

  /** Returns the report. */
  public String render(Result result, ReportStyle style) {
    return renderer.apply(style.showValues() ? result : withoutValues(result), style.colour());
  }

  /** A format is never given what it must not show. */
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
