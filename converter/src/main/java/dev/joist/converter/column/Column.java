package dev.joist.converter.column;

import java.util.List;

/**
 * A leaf column of a Parquet schema. Its levels and values do not depend on the schema's other
 * fields. Column data that was encoded under one schema is therefore valid under any other schema
 * that has an equal column.
 */
public record Column(List<PathStep> path, LeafType type) {
  public Physical physical() {
    return type.physical();
  }

  public int maxDefinition() {
    return PathStep.definitionAt(path);
  }

  public int maxRepetition() {
    return PathStep.repetitionAt(path);
  }
}
