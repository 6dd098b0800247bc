package dev.joist.converter.column;

import java.util.List;

/** One step down a Parquet schema. */
public record Level(String name, Repetition repetition) {
  /** How many values a field has for each of its parent's. */
  public enum Repetition {
    REQUIRED,
    OPTIONAL,
    REPEATED
  }

  /** Returns the definition level of a value at the end of a path. */
  public static int definitionAt(List<Level> path) {
    return path.size() - count(path, Repetition.REQUIRED);
  }

  /** Returns how many lists and maps a path goes through. */
  public static int repetitionAt(List<Level> path) {
    return count(path, Repetition.REPEATED);
  }

  private static int count(List<Level> path, Repetition repetition) {
    int count = 0;
    for (Level level : path) {
      count += level.repetition == repetition ? 1 : 0;
    }
    return count;
  }
}
