package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Tracks which field paths in a recipe matched the input, so that misspelled paths can be reported
 * with a suggestion. A recipe is a script that transforms records. Each {@code int path} parameter
 * is the index of a path in the recipe.
 */
public final class PathUse implements Serializable {
  private static final long serialVersionUID = 1L;

  private final BitSet matched = new BitSet();
  private final Map<Integer, FieldPath> nearMisses = new HashMap<>();
  private final Map<Integer, FieldPath> otherSpellings = new HashMap<>();

  public boolean hasMatched(int path) {
    return matched.get(path);
  }

  public void noteMatch(int path) {
    matched.set(path);
  }

  /**
   * Returns a "did you mean" suggestion for a recipe path: the first similar field that was found
   * in a record where the path matched nothing.
   */
  public Optional<FieldPath> nearMiss(int path) {
    return Optional.ofNullable(nearMisses.get(path));
  }

  public void noteNearMiss(int path, FieldPath field) {
    nearMisses.putIfAbsent(path, field);
  }

  /**
   * Returns the first field that a recipe step failed to remove or overwrite, because the field's
   * name differs from the step's path only in case or separators. An example is {@code userId} for
   * the path {@code user_id}.
   */
  public Optional<FieldPath> otherSpelling(int path) {
    return Optional.ofNullable(otherSpellings.get(path));
  }

  public void noteOtherSpelling(int path, FieldPath field) {
    otherSpellings.putIfAbsent(path, field);
  }

  void merge(PathUse later) {
    later.otherSpellings.forEach(this::noteOtherSpelling);
    matched.or(later.matched);
    later.nearMisses.forEach(this::noteNearMiss);
  }
}
