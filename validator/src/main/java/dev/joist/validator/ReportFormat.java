package dev.joist.validator;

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
  JSON(JsonReport::render),
  /** SARIF 2.1.0, for code scanning. */
  SARIF(SarifReport::render),
  /** JUnit XML, for a CI system's test view. */
  JUNIT(JUnitReport::render),
  /** Annotations for GitHub Actions. */
  GITHUB(GitHubReport::render),
  /** One page that needs nothing else, with the findings and every field. */
  HTML(HtmlReport::render);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final BiFunction<Result, ReportStyle, String> renderer;

  ReportFormat(BiFunction<Result, ReportStyle, String> renderer) {
    this.renderer = renderer;
  }

  /** Returns the report, with no data values and no colour. */
  public String render(Result result) {
    return render(result, ReportStyle.PLAIN);
  }

  /** Returns the report. */
  public String render(Result result, ReportStyle style) {
    return renderer.apply(result, style);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
