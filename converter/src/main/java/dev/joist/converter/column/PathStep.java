package dev.joist.converter.column;

import java.util.List;

/** One step on the path from the root of a Parquet schema to a field: a name and its repetition. */
public record PathStep(String name, Repetition repetition) {
  /**
   * Parquet's repetition: whether a field has exactly one, at most one, or any number of values in
   * its parent.
   */
  public enum Repetition {
    REQUIRED,
    OPTIONAL,
    REPEATED
  }

  /** Returns the definition level of a value at the end of a path. */
  public static int definitionAt(List<PathStep> path) {
    return path.size() - count(path, Repetition.REQUIRED);
  }

  /** Returns how many lists and maps a path goes through. */
  public static int repetitionAt(List<PathStep> path) {
    return count(path, Repetition.REPEATED);
  }

  public static List<String> names(List<PathStep> path) {
    return path.stream().map(PathStep::name).toList();
  }

  private static int count(List<PathStep> path, Repetition repetition) {
    int count = 0;
    for (PathStep level : path) {
      count += level.repetition == repetition ? 1 : 0;
    }
    return count;
  }
}
