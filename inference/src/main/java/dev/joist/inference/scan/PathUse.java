package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What became of a recipe's paths, by their numbers. */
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

  /** Returns the first field that the path, where it matched nothing, was likely meant to name. */
  public Optional<FieldPath> nearMiss(int path) {
    return Optional.ofNullable(nearMisses.get(path));
  }

  public void noteNearMiss(int path, FieldPath field) {
    nearMisses.putIfAbsent(path, field);
  }

  /**
   * Returns the first field that a dropped path let through, though only case or separators differ.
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
