package dev.joist.validator.internal.report;

import static dev.joist.validator.internal.report.Markup.escape;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.core.text.Words;
import dev.joist.inference.Caller;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.shaded.org.apache.commons.codec.digest.DigestUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Renders one self-contained HTML page with the findings and every field. The page's Content
 * Security Policy lets it run its own script and load nothing.
 */
public final class HtmlReport {
  private final StringBuilder out = new StringBuilder();

  /** The number in each finding's HTML id, which the tree of fields uses to link to the finding. */
  private final IdentityHashMap<Finding, Integer> numbers = new IdentityHashMap<>();

  private HtmlReport() {}

  public static String render(Result result) {
    HtmlReport page = new HtmlReport();
    String script = resource("report.js");
    page.header(result, script);
    page.findings(result.findings(), result.caller());
    if (fieldsOf(result) > 0) {
      page.out.append(HtmlFields.legend());
      page.fields(
          "",
          result,
          result.findings().stream().collect(Collectors.groupingBy(FindingText::scope)));
    }
    return page.out + "<script>" + script + "</script>\n</body>\n</html>\n";
  }

  private static int fieldsOf(Result result) {
    return result.fields().size()
        + result.parts().stream()
            .flatMap(part -> part.result().stream())
            .mapToInt(HtmlReport::fieldsOf)
            .sum();
  }

  /**
   * Adds the tree of a result, and those of its parts. {@code scope} is as in {@link
   * FindingText#scope}.
   */
  private void fields(String scope, Result result, Map<String, List<Finding>> findingsByScope) {
    if (!result.fields().isEmpty()) {
      out.append(scope.isEmpty() ? "" : "<h3>" + escape(scope.replaceFirst(": $", "")) + "</h3>\n")
          .append(
              new HtmlFields(
                      result.fields(), findingsByScope.getOrDefault(scope, List.of()), numbers)
                  .render());
    }
    result
        .parts()
        .forEach(
            part ->
                part.result()
                    .ifPresent(own -> fields(scope + part.name() + ": ", own, findingsByScope)));
  }

  private void header(Result result, String script) {
    String verdict = result.ok() ? "passed" : "failed";
    out.append(
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Joist: %s</title>
        <style>
        %s</style>
        </head>
        <body>
        <h1>Joist <span class="badge %2$s">%2$s</span></h1>
        """
            .formatted(
                Base64.getEncoder().encodeToString(DigestUtils.sha256(script)),
                verdict,
                resource("report.css")));
    String fields =
        fieldsOf(result) == 0
            ? ""
            : " · <a href=\"#fields\">" + Words.count(fieldsOf(result), "field") + "</a>";
    out.append("<p class=\"summary\">" + escape(Summary.of(result)) + fields + "</p>\n");
    result
        .failures()
        .forEach(
            failure ->
                out.append(
                    "<p><span class=\"badge error\">could not run</span> "
                        + escape(failure)
                        + "</p>\n"));
    result.notes().forEach(note -> out.append("<p class=\"note\">" + escape(note) + "</p>\n"));
    out.append(
        """
        <div id="tools" hidden>
        <input id="filter" type="search" placeholder="Filter by path, type or rule" aria-label="Filter">
        <label><input id="faulty" type="checkbox"> only fields with findings</label>
        <button id="unfold">Unfold all</button> <button id="fold">Fold all</button>
        <output id="shown"></output>
        </div>
        """);
  }

  private void findings(List<Finding> findings, Caller caller) {
    out.append(findings.isEmpty() ? "" : "<h2>Findings</h2>\n");
    for (FindingGroup group : FindingGroup.of(findings, caller)) {
      Finding first = group.first();
      out.append(
          "<details class=\"rule\""
              + (findings.size() <= TextReport.MOST_IN_FULL ? " open" : "")
              + "><summary><span class=\"badge "
              + first.severity()
              + "\">");
      out.append(
          first.severity()
              + ": "
              + first.rule()
              + "</span> "
              + escape(FindingText.scope(first))
              + group.size()
              + "</summary>\n");
      group.findings().forEach(this::finding);
      out.append("</details>\n");
    }
  }

  private void finding(Finding finding) {
    int number = numbers.size();
    numbers.put(finding, number);
    out.append(
        "<article id=\"finding-"
            + number
            + "\" class=\""
            + finding.severity()
            + "\" data-rule=\""
            + finding.rule()
            + "\">\n<h3>"
            + escape(FindingText.message(finding))
            + "</h3>\n<ul>");
    finding
        .locations()
        .forEach(location -> out.append("<li>" + escape(LocationText.show(location)) + "</li>"));
    out.append("</ul>\n<p><b>Fix:</b> " + escape(finding.fix()) + "</p>\n</article>\n");
  }

  /**
   * Reads a classpath resource, with CRLF changed to LF. This keeps the script working even if Git
   * checked it out with CRLF. The Content Security Policy names the script by its hash, and a
   * browser computes that hash after changing CRLF to LF.
   */
  private static String resource(String name) {
    try (InputStream text = requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
      return new String(text.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
