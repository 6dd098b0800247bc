package dev.joist.validator.internal.report;

import static dev.joist.validator.internal.report.Markup.escape;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One page with the findings and every field. It has no script, and its policy lets it load
 * nothing.
 */
public final class HtmlReport {
  private final StringBuilder out = new StringBuilder();

  /** For each path, the numbers of its findings. */
  private final Map<FieldPath, List<Integer>> findingsAt = new HashMap<>();

  private final List<Finding> findings;

  private HtmlReport(Result result) {

    findings = result.findings();
  }

  public static String render(Result result) {
    HtmlReport page = new HtmlReport(result);
    page.header(result);
    page.findings();
    page.fields(result.fields());
    return page.out + "</body>\n</html>\n";
  }

  private void header(Result result) {
    String verdict = result.ok() ? "passed" : "failed";
    out.append(
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        """);
    out.append(
        "<title>Joist: "
            + verdict
            + "</title>\n<style>\n"
            + styleSheet()
            + "</style>\n</head>\n<body>\n");
    out.append("<h1>Joist <span class=\"badge " + verdict + "\">" + verdict + "</span></h1>\n");
    out.append(
        "<p class=\"summary\">"
            + escape(Summary.of(result))
            + " · <a href=\"#fields\">"
            + Words.count(result.fields().size(), "field")
            + "</a></p>\n");
    result.notes().forEach(note -> out.append("<p class=\"note\">" + escape(note) + "</p>\n"));
  }

  private void findings() {
    out.append(findings.isEmpty() ? "" : "<h2>Findings</h2>\n");
    for (int number = 0; number < findings.size(); number++) {
      Finding finding = findings.get(number);
      findingsAt.computeIfAbsent(finding.path(), path -> new ArrayList<>()).add(number);
      out.append(
          "<article id=\"finding-"
              + number
              + "\" class=\""
              + finding.severity()
              + "\">\n<h3><span class=\"badge "
              + finding.severity()
              + "\">");
      out.append(
          finding.severity()
              + ": "
              + finding.rule()
              + "</span> "
              + escape(finding.message())
              + "</h3>\n<ul>");
      finding
          .locations()
          .forEach(location -> out.append("<li>" + escape(Places.show(location)) + "</li>"));
      out.append("</ul>\n<p><b>Fix:</b> " + escape(finding.fix()) + "</p>\n</article>\n");
    }
  }

  private void fields(List<FieldSummary> fields) {
    out.append("<h2 id=\"fields\">Fields</h2>\n<p class=\"legend\">");
    for (Kind kind : Kind.values()) {
      out.append("<span><i class=\"" + name(kind) + "\"></i>" + name(kind) + "</span> ");
    }
    out.append(
        "<span><i></i>absent</span></p>\n<table>\n<thead><tr><th>Field</th><th>Type</th><th>Values</th>");
    out.append(
        "<th class=\"share\">Present</th><th class=\"share\">Null</th><th>Findings</th></tr></thead>\n<tbody>\n");
    fields.forEach(this::field);
    out.append("</tbody>\n</table>\n");
  }

  private void field(FieldSummary field) {
    List<FieldPath.Step> steps = field.path().steps();
    String name = new FieldPath(steps.subList(steps.size() - 1, steps.size())).toString();
    out.append(
        "<tr><td class=\"name\" style=\"--depth:"
            + (steps.size() - 1)
            + "\" title=\""
            + escape(field.path())
            + "\">"
            + escape(name)
            + "</td>");
    out.append(
        "<td class=\"type\">" + escape(field.type().label()) + "</td><td><div class=\"bar\">");
    field.counts().forEach((kind, count) -> segment(name(kind), count));
    segment("absent", field.places() - field.present());
    out.append(
        "</div></td><td class=\"share\">"
            + escape(Words.percent(field.present(), field.places()))
            + "</td>");
    out.append(
        "<td class=\"share\">"
            + escape(Words.percent(field.nulls(), field.present()))
            + "</td><td>");
    for (int number : findingsAt.getOrDefault(field.path(), List.of())) {
      Finding finding = findings.get(number);
      out.append(
          "<a class=\"badge "
              + finding.severity()
              + "\" href=\"#finding-"
              + number
              + "\">"
              + finding.rule()
              + "</a> ");
    }
    out.append("</td></tr>\n");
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

  private static String styleSheet() {
    try (InputStream sheet = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return new String(sheet.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
