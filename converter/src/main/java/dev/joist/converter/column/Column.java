package dev.joist.converter.column;

import dev.joist.inference.Type;
import java.util.List;

/**
 * A leaf column of a Parquet schema. If two schemas have an equal column, the same records give it
 * the same levels and values under both, whatever other fields the schemas have.
 */
public record Column(List<PathStep> path, Type type, Physical physical) {
  public int maxDefinition() {
    return PathStep.definitionAt(path);
  }

  public int maxRepetition() {
    return PathStep.repetitionAt(path);
  }
}
