package dev.joist.converter.internal.column;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * One leaf of a schema. Equal columns have the same levels and values, whatever else two schemas
 * hold.
 *
 * @param mapKey whether it holds the keys of the map whose values are at {@code path}
 */
public record Column(FieldPath path, boolean mapKey, Type type) {
  /** Returns the columns of a record's type, in the order of the file. */
  public static List<Column> allOf(Type.Struct record) {
    List<Column> columns = new ArrayList<>();
    collect(FieldPath.ROOT, record, columns);
    return columns;
  }

  /** Returns the definition level of a value at a path: one for each field, two for each list. */
  public static int definitionAt(FieldPath path) {
    return path.steps().size() + repetitionAt(path);
  }

  /** Returns how many lists and maps a path goes through. */
  public static int repetitionAt(FieldPath path) {
    int repeated = 0;
    for (FieldPath.Step step : path.steps()) {
      repeated += step instanceof FieldPath.Each ? 1 : 0;
    }
    return repeated;
  }

  public int maxDefinition() {
    return definitionAt(path) - (mapKey ? 1 : 0);
  }

  public int maxRepetition() {
    return repetitionAt(path);
  }

  public Physical physical() {
    return Physical.of(type);
  }

  private static void collect(FieldPath path, Type type, List<Column> columns) {
    if (type instanceof Type.Struct struct) {
      struct.fields().forEach(field -> collect(path.key(field.name()), field.type(), columns));
    } else if (type instanceof Type.ListOf list) {
      collect(path.element(), list.element(), columns);
    } else if (type instanceof Type.MapOf map) {
      columns.add(new Column(path.mapValue(), true, Type.Scalar.STRING));
      collect(path.mapValue(), map.value(), columns);
    } else {
      columns.add(new Column(path, false, type));
    }
  }
}
