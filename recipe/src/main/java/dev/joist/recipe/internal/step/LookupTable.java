package dev.joist.recipe.internal.step;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.text.JsonFile;
import dev.joist.inference.support.Words;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * {@code lookup NAME from 'FILE'}: declares a table from a JSON object, or CSV with two columns.
 */
final class LookupTable {
  private LookupTable() {}

  static void declare(Cursor cursor) {
    int start = cursor.position();
    String name = cursor.key();
    cursor.expect("from");
    if (cursor.tables().putIfAbsent(name, cursor.file(LookupTable::read)) != null) {
      throw cursor.fault(start, "the table " + name + " is declared twice");
    }
  }

  private static Map<String, Value> read(String file, byte[] bytes) {
    if (file.toLowerCase(Locale.ROOT).endsWith(".csv")) {
      return readCsv(file, RecipeText.decode(file, bytes));
    }
    Map<String, Value> table = new HashMap<>();
    JsonFile.asObject(JsonFile.parse(file, bytes))
        .orElseThrow(
            () -> new JoistException(file + " is not a JSON object, and is not named .csv"))
        .forEach((key, value) -> table.put(key, Values.of(value)));
    return table;
  }

  private static Map<String, Value> readCsv(String file, String text) {
    Map<String, Value> table = new HashMap<>();
    try (CSVParser rows = CSVParser.parse(text, CSVFormat.DEFAULT)) {
      for (CSVRecord row : rows) {
        String place = file + ":" + rows.getCurrentLineNumber();
        if (row.size() != 2) {
          throw new JoistException(
              place
                  + ": a row has "
                  + Words.count(row.size(), "column")
                  + ", but a table has two, with a comma between them");
        }
        Value value = new Value.Text(row.get(1));
        Value earlier = row.getRecordNumber() == 1 ? null : table.putIfAbsent(row.get(0), value);
        if (earlier != null && !earlier.equals(value)) {
          throw new JoistException(place + ": an earlier row gives this key another value");
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw new JoistException(file + " is not valid CSV: " + e.getMessage(), e);
    }
    return table;
  }
}
