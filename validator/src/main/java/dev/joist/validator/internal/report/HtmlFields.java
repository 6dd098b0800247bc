package dev.joist.validator.internal.report;

import static dev.joist.validator.internal.report.Markup.escape;

import dev.joist.core.Kind;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Renders the fields section of the HTML report, as a collapsible tree. */
final class HtmlFields {
  /** A tree with more fields than this starts collapsed. */
  private static final int MOST_UNFOLDED = 100;

  private final StringBuilder out = new StringBuilder();
  private final List<FieldSummary> fields;
  private final IdentityHashMap<Finding, Integer> numbers;
  private final Map<FieldPath, List<Finding>> findingsAt = new HashMap<>();
  private final Map<FieldPath, Integer> findingsInside = new HashMap<>();

  HtmlFields(
      List<FieldSummary> fields,
      List<Finding> findings,
      IdentityHashMap<Finding, Integer> numbers) {
    this.numbers = numbers;
    this.fields = fields;
    for (Finding finding : findings) {
      findingsAt.computeIfAbsent(finding.path(), path -> new ArrayList<>()).add(finding);
      finding.path().ancestors().forEach(path -> findingsInside.merge(path, 1, Integer::sum));
    }
  }

  /** Returns the heading of the section, and the key to the colours of its trees. */
  static String legend() {
    StringBuilder out = new StringBuilder();
    out.append("<h2 id=\"fields\">Fields</h2>\n<p class=\"legend\">");
    for (Kind kind : Kind.values()) {
      out.append("<span><i class=\"" + name(kind) + "\"></i>" + name(kind) + "</span> ");
    }
    return out + "<span><i></i>absent</span></p>\n";
  }

  String render() {
    out.append(
        "<div class=\"tree\">\n<div class=\"row head\"><b>Field</b><b>Type</b><b>Values</b>");
    out.append("<b class=\"share\">Present</b><b class=\"share\">Null</b><b>Findings</b></div>\n");
    for (int i = 0; i < fields.size(); i++) {
      int depth = fields.get(i).path().steps().size();
      int next = i + 1 < fields.size() ? fields.get(i + 1).path().steps().size() : 1;
      out.append(
          next > depth ? "<details" + (fields.size() <= MOST_UNFOLDED ? " open>" : ">") : "");
      row(fields.get(i), next > depth ? "summary" : "div");
      out.append("</details>\n".repeat(Math.max(0, depth - next)));
    }
    return out + "</div>\n";
  }

  private void row(FieldSummary field, String element) {
    List<FieldPath.Step> steps = field.path().steps();
    String name = new FieldPath(steps.subList(steps.size() - 1, steps.size())).toString();
    out.append(
        "<"
            + element
            + " class=\"row\"><span class=\"name\" style=\"--depth:"
            + (steps.size() - 1)
            + "\" title=\""
            + escape(field.path())
            + "\">"
            + escape(name)
            + "</span>");
    out.append(
        "<span class=\"type\">" + escape(field.type().label()) + "</span><span class=\"bar\">");
    field.counts().forEach((kind, count) -> segment(name(kind), count));
    segment("absent", field.places() - field.present());
    out.append(
        "</span><span class=\"share\">"
            + escape(Words.percent(field.present(), field.places()))
            + "</span>");
    out.append(
        "<span class=\"share\">"
            + escape(Words.percent(field.nulls(), field.present()))
            + "</span><span>");
    for (Finding finding : findingsAt.getOrDefault(field.path(), List.of())) {
      out.append(
          "<a class=\"badge "
              + finding.severity()
              + "\" href=\"#finding-"
              + numbers.get(finding)
              + "\">"
              + finding.rule()
              + "</a> ");
    }
    int inside = findingsInside.getOrDefault(field.path(), 0);
    out.append(inside == 0 ? "" : "<small>" + Words.number(inside) + " inside</small>")
        .append("</span></" + element + ">\n");
  }

  private void segment(String name, long count) {
    if (count > 0) {
      out.append(
          "<i class=\""
              + name
              + "\" style=\"flex:"
              + count
              + "\" title=\""
              + name
              + ": "
              + Words.number(count)
              + "\"></i>");
    }
  }

  private static String name(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
