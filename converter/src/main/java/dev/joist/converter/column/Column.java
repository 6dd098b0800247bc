package dev.joist.converter.column;

import dev.joist.inference.Type;
import java.util.List;

/**
 * A leaf column of a Parquet schema. A column's repetition levels, definition levels and values do
 * not depend on the schema's other fields. So if two schemas have an equal column, the same records
 * give the same column data under both.
 */
public record Column(List<PathStep> path, Type type, Physical physical) {
  public int maxDefinition() {
    return PathStep.definitionAt(path);
  }

  public int maxRepetition() {
    return PathStep.repetitionAt(path);
  }
}
