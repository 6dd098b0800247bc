package dev.joist.recipe.internal.step;

import dev.joist.core.json.JsonFile;
import dev.joist.inference.JoistException;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.recipe.internal.value.LookupTable;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Parses {@code lookup NAME from 'FILE' [key COLUMN value COLUMN]}, which declares a CSV or JSON
 * table for the recipe function {@code lookup}.
 */
final class LookupParser {
  private LookupParser() {}

  static void declare(Cursor cursor) {
    int start = cursor.position();
    String name = cursor.key();
    cursor.expect("from");
    int fileAt = cursor.position();
    Function<List<String>, LookupTable> reader =
        cursor.file((file, bytes) -> columns -> read(file, bytes, columns));
    List<String> columns = new ArrayList<>();
    if (cursor.takeWord("key")) {
      columns.add(cursor.takeText().orElseGet(cursor::key));
      cursor.expect("value");
      columns.add(cursor.takeText().orElseGet(cursor::key));
    }
    LookupTable table;
    try {
      table = reader.apply(columns);
    } catch (JoistException e) {
      throw cursor.fault(fileAt, String.valueOf(e.getMessage()));
    }
    if (cursor.tables().putIfAbsent(name, table) != null) {
      throw cursor.fault(start, "the table " + name + " is declared twice");
    }
  }

  private static LookupTable read(String file, byte[] bytes, List<String> columns) {
    if (file.matches("(?is).*\\.(csv|tsv)")) {
      return CsvTable.read(file, RecipeText.decode(file, bytes), columns);
    }
    if (!columns.isEmpty()) {
      throw new JoistException("key and value name the columns of a .csv or .tsv file");
    }
    Map<String, Value> values = new HashMap<>();
    JsonFile.asObject(JsonFile.parse(file, bytes, JoistException::new))
        .orElseThrow(
            () -> new JoistException(file + " is not a JSON object, and is not named .csv or .tsv"))
        .forEach((key, value) -> values.put(key, Values.of(value)));
    return new LookupTable(file, values, Optional.empty());
  }
}
