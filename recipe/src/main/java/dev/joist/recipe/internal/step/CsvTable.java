package dev.joist.recipe.internal.step;

import dev.joist.core.text.Names;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.JoistException;
import dev.joist.recipe.internal.value.LookupTable;
import dev.joist.recipe.internal.value.Value;
import dev.joist.shaded.org.apache.commons.csv.CSVFormat;
import dev.joist.shaded.org.apache.commons.csv.CSVParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads a CSV file as a table of keys and values, for the recipe function {@code lookup}. The
 * delimiter is detected automatically. Blank rows and spaces around cells are ignored, since they
 * are common in files edited by hand or saved from a spreadsheet.
 */
final class CsvTable {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

  /** Matches a first line such as {@code sep=;}, with which Excel names the delimiter. */
  private static final Pattern SEPARATOR_LINE = Pattern.compile("\\Asep=.(?=\\R)");

  /** Matches the no-break spaces around a cell that was pasted from a web page. */
  private static final Pattern OUTER_HARD_SPACES =
      Pattern.compile("^[\\u00A0\\u202F]\\h*|\\h*[\\u00A0\\u202F]$");

  private record Row(long line, List<String> cells) {
    /** Returns the number of cells in this row, not counting empty cells at its end. */
    int width() {
      int width = cells.size();
      while (width > 0 && cells.get(width - 1).isEmpty()) {
        width--;
      }
      return width;
    }
  }

  private CsvTable() {}

  /**
   * Parses a table. {@code columns} names the key column and then the value column. If {@code
   * columns} is empty, the file must have exactly two columns: keys first, then values.
   */
  static LookupTable read(String file, String text, List<String> columns) {
    String body = SEPARATOR_LINE.matcher(text).replaceFirst("");
    Map<Character, LookupTable> readings = new LinkedHashMap<>();
    JoistException firstFault = null;
    for (char delimiter : delimitersOfHeader(body)) {
      try {
        readings.put(delimiter, table(file, rows(file, body, delimiter), columns));
      } catch (JoistException fault) {
        firstFault = firstFault == null ? fault : firstFault;
      }
    }
    if (readings.size() > 1) {
      List<String> marks =
          readings.keySet().stream().map(mark -> Quoting.json(mark.toString())).toList();
      throw new JoistException(
          file
              + " could have "
              + Words.list(marks, "or")
              + " between its columns; name them with key COLUMN value COLUMN");
    }
    if (readings.isEmpty()) {
      throw firstFault != null
          ? firstFault
          : new JoistException(
              file + " does not start with a header of two columns or more, such as key,value");
    }
    return readings.values().iterator().next();
  }

  private static List<Character> delimitersOfHeader(String text) {
    String header = text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
    return DELIMITERS.stream().filter(delimiter -> header.indexOf(delimiter) >= 0).toList();
  }

  private static List<Row> rows(String file, String text, char delimiter) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    List<Row> rows = new ArrayList<>();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      parser.forEach(
          record ->
              rows.add(
                  new Row(
                      parser.getCurrentLineNumber(),
                      record.stream()
                          .map(cell -> OUTER_HARD_SPACES.matcher(cell).replaceAll(""))
                          .toList())));
    } catch (IOException | UncheckedIOException e) {
      throw new JoistException(
          file + " is not valid CSV: " + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
          e);
    }
    rows.removeIf(row -> row.width() == 0);
    return rows;
  }

  private static LookupTable table(String file, List<Row> rows, List<String> columns) {
    Row header = rows.isEmpty() ? new Row(1, List.of()) : rows.get(0);
    if (columns.isEmpty() && header.width() != 2) {
      throw new JoistException(
          file
              + ":"
              + header.line()
              + ": the header has "
              + Words.count(header.width(), "column")
              + (header.width() > 2
                  ? "; name two after the file: key COLUMN value COLUMN"
                  : ", but a table has two"));
    }
    int key = columns.isEmpty() ? 0 : indexOf(file, header, columns.get(0));
    int value = columns.isEmpty() ? 1 : indexOf(file, header, columns.get(1));
    Map<String, Value> values = new HashMap<>();
    for (Row row : rows.subList(1, rows.size())) {
      String place = file + ":" + row.line();
      if (row.width() > header.width() || row.cells().size() <= Math.max(key, value)) {
        throw new JoistException(
            place
                + ": a row has "
                + Words.count(row.width(), "column")
                + ", but the header has "
                + header.width());
      }
      Value text = new Value.Text(row.cells().get(value));
      Value earlier = values.putIfAbsent(row.cells().get(key), text);
      if (earlier != null && !earlier.equals(text)) {
        throw new JoistException(place + ": an earlier row gives this key another value");
      }
    }
    return new LookupTable(
        file, values, columns.isEmpty() ? Optional.of(header.cells().get(0)) : Optional.empty());
  }

  private static int indexOf(String file, Row header, String column) {
    int index = header.cells().indexOf(column);
    if (index < 0 || index != header.cells().lastIndexOf(column)) {
      throw new JoistException(
          file
              + ": "
              + (index < 0
                  ? Names.unknown("column", column, header.cells())
                  : "two columns are called " + column));
    }
    return index;
  }
}
