package dev.joist.inference.shape;

import dev.joist.inference.FieldPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The types that are declared for patterns with {@code **}, such as {@code **.id}. These patterns
 * are matched while walking down from the root of a record. An instance describes the current path
 * of that walk, and keeps only the patterns that can still match at or below it.
 */
public record WildcardTypes(List<PatternType> entries) implements Serializable {
  public static final WildcardTypes NONE = new WildcardTypes(List.of());

  /**
   * A pattern and the type declared for it. {@code state} says how much of the pattern the current
   * path has matched; see {@link PathPattern}.
   */
  public record PatternType(PathPattern pattern, long state, Declared field)
      implements Serializable {}

  /** Returns a copy with one more pattern, whose matching starts at the record's root. */
  public WildcardTypes and(PathPattern pattern, Declared field) {
    return new WildcardTypes(
        Stream.concat(entries.stream(), Stream.of(new PatternType(pattern, pattern.start(), field)))
            .toList());
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Returns the patterns that can still match after one more step of the path. */
  public WildcardTypes after(FieldPath.Step step) {
    List<PatternType> below = new ArrayList<>();
    for (PatternType entry : entries) {
      long state = entry.pattern.after(entry.state, step);
      if (state != 0) {
        below.add(new PatternType(entry.pattern, state, entry.field));
      }
    }
    return new WildcardTypes(below);
  }

  /** Returns the declaration of the first pattern that matches the current path, if any does. */
  public Optional<Declared> match() {
    return entries.stream()
        .filter(entry -> entry.pattern.isMatch(entry.state))
        .map(PatternType::field)
        .findFirst();
  }

  WildcardTypes changed(UnaryOperator<Declared> change) {
    return new WildcardTypes(
        entries.stream()
            .map(entry -> new PatternType(entry.pattern, entry.state, change.apply(entry.field)))
            .toList());
  }
}
