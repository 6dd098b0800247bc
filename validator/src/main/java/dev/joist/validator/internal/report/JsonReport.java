package dev.joist.validator.internal.report;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.inference.Caller;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import java.util.Map;
import java.util.function.Function;

/** Renders a result as JSON, for programs to read. */
public final class JsonReport {
  private static final int VERSION = 1;

  private JsonReport() {}

  public static String render(Result result) {
    Map<String, Object> report = JsonDocument.object("version", VERSION);
    addCounts(result, report);
    report.put("findings", result.findings().stream().map(JsonReport::finding).toList());
    addSections(result, report);
    if (!result.notes().isEmpty()) {
      report.put("notes", result.notes());
    }
    return JsonDocument.print(report);
  }

  private static void addCounts(Result result, Map<String, Object> report) {
    report.putAll(
        JsonDocument.object(
            "ok",
            result.ok(),
            "files",
            result.files(),
            "records",
            result.records(),
            "rows",
            count(result, Result.Rows::kept),
            "rejected",
            result.rejects(),
            "filtered",
            result.filtered(),
            "replaced",
            count(result, Result.Rows::replaced),
            "deleted",
            count(result, Result.Rows::deleted),
            "outputs",
            result.outputs().stream()
                .map(
                    file ->
                        JsonDocument.object(
                            "path", file.path(), "rows", file.rows(), "bytes", file.bytes()))
                .toList()));
  }

  private static void addSections(Result result, Map<String, Object> report) {
    result.sections().forEach(section -> report.put(section.key(), section.members()));
    if (!result.parts().isEmpty()) {
      report.put(
          result.partsOf(Result.Part.Sort.VALUE).isEmpty() ? "datasets" : "parts",
          result.parts().stream().map(part -> part(part, result.caller())).toList());
    }
  }

  private static Map<String, Object> part(Result.Part part, Caller caller) {
    Map<String, Object> members = JsonDocument.object("name", part.name(), "ok", part.ok());
    part.failure().ifPresent(cause -> members.put("error", cause.messageFor(caller)));
    part.result()
        .ifPresent(
            result -> {
              addCounts(result, members);
              addSections(result, members);
            });
    return members;
  }

  private static Object count(Result result, Function<Result.Rows, Object> part) {
    return result.rows().map(part).orElse(JsonFile.NULL);
  }

  private static Map<String, Object> finding(Finding finding) {
    Map<String, Object> members = JsonDocument.object();
    finding.dataset().ifPresent(name -> members.put("dataset", name));
    finding.part().ifPresent(value -> members.put("part", value));
    members.putAll(
        JsonDocument.object(
            "rule",
            finding.rule(),
            "severity",
            finding.severity().toString(),
            "path",
            finding.path().toString(),
            "count",
            finding.count(),
            "message",
            finding.message(),
            "fix",
            finding.fix(),
            "locations",
            finding.locations().stream().map(JsonReport::location).toList()));
    if (!finding.expectation().isEmpty()) {
      members.put("expectation", finding.expectation());
    }
    return members;
  }

  private static Map<String, Object> location(Location location) {
    Map<String, Object> place =
        JsonDocument.object(
            "file", location.file(), "line", location.line(), "column", location.column());
    if (!location.value().isEmpty()) {
      place.put("value", location.value());
    }
    return place;
  }
}
