package dev.joist.validator.internal.report;

import dev.joist.core.text.Quoting;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;

/** The report for people: what, where, and the way out. */
public final class TextReport {
  private static final String RED = "1;31";
  private static final String YELLOW = "1;33";
  private static final String GREEN = "1;32";
  private static final String BLUE = "1;34";
  private static final String BOLD = "1";
  private static final String FAINT = "2";

  private final StringBuilder out = new StringBuilder();
  private final boolean coloured;

  private TextReport(boolean coloured) {
    this.coloured = coloured;
  }

  public static String render(Result result, boolean coloured) {
    TextReport report = new TextReport(coloured);
    result.findings().forEach(report::finding);
    report.add(result.ok() ? GREEN : RED, Summary.of(result)).endLine();
    for (String note : result.notes()) {
      report.add(BLUE, "note: ").add(note).endLine();
    }
    return report.out.toString();
  }

  private void finding(Finding finding) {
    add(
        finding.severity() == Severity.ERROR ? RED : YELLOW,
        finding.severity() + "[" + finding.rule() + "]");
    add(BOLD, ": " + finding.message()).endLine();
    for (Location location : finding.locations()) {
      add(BLUE, "  --> ").add(location.toString());
      if (!location.value().isEmpty()) {
        add(FAINT, "  " + location.value());
      }
      endLine();
    }
    add(BLUE, "  fix: ").add(finding.fix()).endLine();
    endLine();
  }

  private TextReport add(String colour, String text) {
    out.append(coloured ? "\033[" + colour + "m" : "");
    add(text);
    out.append(coloured ? "\033[0m" : "");
    return this;
  }

  private TextReport add(String text) {
    out.append(Quoting.printable(text));
    return this;
  }

  private void endLine() {
    out.append('\n');
  }
}
