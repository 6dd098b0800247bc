package dev.joist.validator.internal.report;

import static dev.joist.core.json.JsonDocument.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.text.Quoting;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Version;
import java.io.File;
import java.util.List;
import java.util.Map;

/**
 * Renders a report as SARIF 2.1.0. Each error or warning becomes one entry in SARIF's {@code
 * results}. The first place where it occurs goes in {@code locations}, and the other places in
 * {@code relatedLocations}.
 */
public final class SarifReport {
  private SarifReport() {}

  public static String render(Result result) {
    List<String> rules = result.findings().stream().map(Finding::rule).distinct().toList();
    Map<String, Object> driver =
        object(
            "name",
            "Joist",
            "version",
            Version.current(),
            "rules",
            result.findings().stream()
                .map(Finding::doc)
                .distinct()
                .map(SarifReport::rule)
                .toList());
    Map<String, Object> run =
        object(
            "tool", object("driver", driver),
            "columnKind", "unicodeCodePoints",
            "results", result.findings().stream().map(finding -> result(finding, rules)).toList());
    if (!result.failures().isEmpty()) {
      List<Map<String, Object>> failures =
          result.failures().stream()
              .map(failure -> object("level", "error", "message", message(failure)))
              .toList();
      run.put(
          "invocations",
          List.of(object("executionSuccessful", false, "toolExecutionNotifications", failures)));
    }
    return JsonDocument.print(
        object(
            "$schema",
            "https://json.schemastore.org/sarif-2.1.0.json",
            "version",
            "2.1.0",
            "runs",
            List.of(run)));
  }

  private static Map<String, Object> rule(RuleDoc rule) {
    return object(
        "id", rule.name(),
        "shortDescription", message("Fires when " + rule.firesWhen() + "."),
        "fullDescription", message(rule.reason()),
        "help", message("To fix it, " + rule.remedy() + "."));
  }

  private static Map<String, Object> result(Finding finding, List<String> rules) {
    List<Map<String, Object>> places =
        finding.locations().stream().distinct().map(SarifReport::location).distinct().toList();
    Map<String, Object> properties = object("path", finding.path().toString());
    finding.dataset().ifPresent(name -> properties.put("dataset", name));
    finding.part().ifPresent(value -> properties.put("part", value));
    return object(
        "ruleId",
        finding.rule(),
        "ruleIndex",
        rules.indexOf(finding.rule()),
        "level",
        finding.severity().toString(),
        "message",
        message(FindingText.message(finding) + ". Fix: " + finding.fix()),
        "locations",
        places.stream().limit(1).toList(),
        "relatedLocations",
        places.stream().skip(1).toList(),
        "occurrenceCount",
        Math.max(1, finding.count()),
        "properties",
        properties);
  }

  private static Map<String, Object> location(Location location) {
    Map<String, Object> region =
        object("startLine", location.line(), "startColumn", location.column());
    if (!location.value().isEmpty()) {
      region.put("snippet", object("text", location.value()));
    }
    return object(
        "physicalLocation",
        object("artifactLocation", object("uri", uri(location.file())), "region", region));
  }

  /**
   * Returns a SARIF message object. Braces and link syntax are escaped, because SARIF reads {0} as
   * a placeholder and [text](target) as a link.
   */
  private static Map<String, Object> message(String text) {
    return object(
        "text",
        Quoting.printable(text).replace("{", "{{").replace("}", "}}").replace("](", "]\\u0028"));
  }

  private static String uri(String file) {
    String path =
        java.net.URLEncoder.encode(file.replace(File.separatorChar, '/'), UTF_8)
            .replace("+", "%20")
            .replace("%2F", "/");
    return path.startsWith("/") ? "file://" + path : path;
  }
}
