package dev.joist.inference.shape;

import dev.joist.inference.FieldPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The types that are declared for paths with {@code **}, as far as they can match below one path.
 */
public record FloatingTypes(List<PatternType> entries) implements Serializable {
  public static final FloatingTypes NONE = new FloatingTypes(List.of());

  /** One declaration, and how much of its pattern is matched. */
  public record PatternType(PathPattern pattern, long state, Declared field)
      implements Serializable {}

  /** Returns them with one more, as seen from the record. */
  public FloatingTypes and(PathPattern pattern, Declared field) {
    return new FloatingTypes(
        Stream.concat(entries.stream(), Stream.of(new PatternType(pattern, pattern.start(), field)))
            .toList());
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Returns them as seen one step down. */
  public FloatingTypes after(FieldPath.Step step) {
    List<PatternType> below = new ArrayList<>();
    for (PatternType entry : entries) {
      long state = entry.pattern.after(entry.state, step);
      if (state != 0) {
        below.add(new PatternType(entry.pattern, state, entry.field));
      }
    }
    return new FloatingTypes(below);
  }

  /** Returns what they declare for the path that they are seen from. */
  public Optional<Declared> match() {
    return entries.stream()
        .filter(entry -> entry.pattern.isMatch(entry.state))
        .map(PatternType::field)
        .findFirst();
  }

  FloatingTypes changed(UnaryOperator<Declared> change) {
    return new FloatingTypes(
        entries.stream()
            .map(entry -> new PatternType(entry.pattern, entry.state, change.apply(entry.field)))
            .toList());
  }
}
