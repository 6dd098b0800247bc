package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Words;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Prints a schema as a text table, with a line for each field: its path, its type, and how often it
 * is present and null.
 */
public final class FieldTable {
  private FieldTable() {}

  public static String render(Result result) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("field", "type", "present", "null"));
    for (FieldSummary field : result.fields()) {
      rows.add(
          List.of(
              field.path().toString(),
              field.type().label(),
              result.files() == 0 ? "-" : Words.percent(field.present(), field.places()),
              result.files() == 0 ? "-" : Words.percent(field.nulls(), field.present())));
    }
    int pathWidth = width(rows, 0);
    int typeWidth = width(rows, 1);
    String line = "%-" + pathWidth + "s  %-" + typeWidth + "s  %7s  %6s\n";
    return rows.stream()
        .map(row -> String.format(Locale.ROOT, line, row.toArray()))
        .collect(joining());
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
