package dev.joist.validator.internal.report;

import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Severity;
import java.util.List;

/**
 * Renders the plain-text report, for people to read. For each finding (an error or warning), it
 * says what is wrong, where, and how to fix it.
 */
public final class TextReport {
  private static final String RED = "1;31";
  private static final String YELLOW = "1;33";
  private static final String GREEN = "1;32";
  private static final String BLUE = "1;34";
  private static final String BOLD = "1";
  private static final String FAINT = "2";

  /**
   * The most findings that are shown one by one. If there are more, the report groups them by rule,
   * unless it is verbose.
   */
  static final int MOST_IN_FULL = 10;

  private static final int MOST_NAMED = 5;

  private final StringBuilder out = new StringBuilder();
  private final boolean coloured;

  public TextReport(boolean coloured) {
    this.coloured = coloured;
  }

  public String render(Result result, boolean verbose, boolean quiet) {
    List<Finding> shown =
        result.findings().stream()
            .filter(finding -> !quiet || finding.severity() == Severity.ERROR)
            .toList();
    boolean grouped = shown.size() > MOST_IN_FULL && !verbose;
    if (grouped) {
      FindingGroup.of(shown, result.caller()).forEach(this::group);
    } else {
      shown.forEach(this::finding);
    }
    result.failures().forEach(failure -> add(RED, "could not run ").add(failure).endLine());
    if (!quiet) {
      add(result.ok() ? GREEN : RED, Summary.of(result))
          .add(
              grouped
                  ? result
                      .caller()
                      .word(
                          "; "
                              + Option.either("--verbose", "a verbose ReportStyle")
                              + " shows each in full")
                  : "")
          .endLine();
      result.notes().forEach(note -> add(BLUE, "note: ").add(note).endLine());
    }
    return out.toString();
  }

  private void finding(Finding finding) {
    heading(finding, finding.message());
    finding.locations().forEach(location -> place(location, ""));
    fix(finding.fix());
    endLine();
  }

  private void group(FindingGroup group) {
    Finding first = group.first();
    int more = group.findings().size() - MOST_NAMED;
    if (first.severity() == Severity.WARNING) {
      heading(
          first,
          group.size() + (group.findings().size() == 1 ? ": " : ", such as: ") + first.message());
      // Show the fix only for a rule that is a warning by default. Any other warning is an error
      // that the user chose to downgrade, so the user needs no advice on it.
      if (first.doc().is(RuleDoc.Tag.WARNING)) {
        fix(group.fix());
      }
      return;
    }
    heading(first, group.size() + (more > 0 ? ": these, and " + Words.number(more) + " more" : ""));
    for (Finding finding :
        group.findings().subList(0, Math.min(MOST_NAMED, group.findings().size()))) {
      finding.locations().stream()
          .findFirst()
          .ifPresentOrElse(
              location -> place(location, ": " + finding.message()),
              () -> add("  " + finding.message()).endLine());
    }
    fix(group.fix());
    endLine();
  }

  private void heading(Finding finding, String text) {
    add(
            finding.severity() == Severity.ERROR ? RED : YELLOW,
            finding.severity() + "[" + finding.rule() + "]")
        .add(BOLD, ": " + FindingText.scope(finding) + text)
        .endLine();
  }

  private void place(Location location, String text) {
    add(BLUE, "  --> ").add(location + text);
    if (!location.value().isEmpty()) {
      add(FAINT, "  " + location.value());
    }
    endLine();
  }

  private void fix(String fix) {
    add(BLUE, "  fix: ").add(fix).endLine();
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
