package dev.joist.converter.column;

import dev.joist.inference.Type;
import java.util.List;

/**
 * One leaf of a schema. Equal columns have the same levels and values, whatever else two schemas
 * hold.
 */
public record Column(List<Level> path, Type type, Physical physical) {
  public int maxDefinition() {
    return Level.definitionAt(path);
  }

  public int maxRepetition() {
    return Level.repetitionAt(path);
  }
}
