package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Prints a schema as a text table, with a line for each field: its path, its type, and how often it
 * is present and null. If the input has errors, a last column names the rules that each field
 * breaks.
 */
public final class FieldTable {
  private FieldTable() {}

  public static String render(Result result) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("field", "type", "present", "null", result.ok() ? "" : "errors"));
    Map<FieldPath, Set<String>> errors = new HashMap<>();
    result
        .errors()
        .forEach(
            error ->
                errors
                    .computeIfAbsent(error.path(), path -> new LinkedHashSet<>())
                    .add(error.rule()));
    for (FieldSummary field : result.fields()) {
      rows.add(
          List.of(
              field.path().toString(),
              field.type().label(),
              result.files() == 0 ? "-" : Words.percent(field.present(), field.places()),
              result.files() == 0 ? "-" : Words.percent(field.nulls(), field.present()),
              String.join(", ", errors.getOrDefault(field.path(), Set.of()))));
    }
    int pathWidth = width(rows, 0);
    int typeWidth = width(rows, 1);
    String line = "%-" + pathWidth + "s  %-" + typeWidth + "s  %7s  %6s  %s";
    return rows.stream()
        .map(row -> String.format(Locale.ROOT, line, row.toArray()).stripTrailing() + "\n")
        .collect(joining());
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
