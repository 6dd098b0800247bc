package dev.joist.recipe.internal.run;

import dev.joist.core.text.Names;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Looks for the key that a path which matches nothing was meant to name. It serves one thread. */
final class NearMisses {
  private static final int MOST_REMEMBERED = 1 << 14;

  private final List<FieldPath.Step> steps;

  /** For each step, the keys known to be unlike it. */
  private final List<Set<String>> unlike;

  /** Whether the path is dropped. A miss then leaks a value, so less likeness is enough. */
  private final boolean isDropped;

  NearMisses(FieldPath path, boolean isDropped) {
    this.isDropped = isDropped;
    // At any depth, the last key is what can be misspelled unnoticed.
    List<FieldPath.Step> keys =
        path.steps().stream().filter(FieldPath.Key.class::isInstance).toList();
    steps =
        path.isPattern() && !keys.isEmpty()
            ? List.of(FieldPath.Each.ANY_DEPTH, keys.get(keys.size() - 1))
            : path.steps();
    unlike = steps.stream().<Set<String>>map(step -> new HashSet<>()).toList();
  }

  Optional<FieldPath> in(Value row) {
    return steps.stream().noneMatch(FieldPath.Key.class::isInstance)
        ? Optional.empty()
        : find(row, 0).map(FieldPath::new);
  }

  /** Returns the steps from a value to a field that the rest of the path nearly names. */
  private Optional<List<FieldPath.Step>> find(Value value, int depth) {
    if (depth == steps.size()) {
      return Optional.of(List.of());
    }
    FieldPath.Step step = steps.get(depth);
    if (step == FieldPath.Each.ANY_DEPTH) {
      return find(value, depth + 1)
          .map(rest -> before(step, rest))
          .or(
              () ->
                  Values.entries(value).stream()
                      .flatMap(entry -> find(entry, depth).stream())
                      .findFirst());
    }
    if (value.kind() != RecipePath.containerOf(step)) {
      return Optional.empty();
    }
    if (!(step instanceof FieldPath.Key key)) {
      return Values.entries(value).stream()
          .flatMap(entry -> find(entry, depth + 1).stream())
          .findFirst()
          .map(rest -> before(step, rest));
    }
    ObjectValue object = (ObjectValue) value.open();
    for (int i = 0; i < object.size(); i++) {
      Optional<List<FieldPath.Step>> rest =
          unlike.get(depth).contains(object.key(i))
              ? Optional.empty()
              : through(key.name(), object.key(i), object.value(i), depth);
      if (rest.isPresent()) {
        return Optional.of(before(new FieldPath.Key(object.key(i)), rest.get()));
      }
    }
    return Optional.empty();
  }

  private Optional<List<FieldPath.Step>> through(String typed, String key, Value value, int depth) {
    // A flat "user.password" is easily taken for a nested one, and the reverse.
    if (depth + 1 < steps.size()
        && isNear(new FieldPath(steps.subList(depth, steps.size())).toString(), key)
        && !isNear(typed, key)) {
      return Optional.of(List.of());
    }
    if (isNear(typed, key)) {
      return find(value, depth + 1);
    }
    if (typed.startsWith(key + ".")) {
      String inner = typed.substring(key.length() + 1);
      return value.get(inner) == null
          ? Optional.empty()
          : Optional.of(List.of(new FieldPath.Key(inner)));
    }
    if (unlike.get(depth).size() < MOST_REMEMBERED) {
      unlike.get(depth).add(key);
    }
    return Optional.empty();
  }

  /**
   * Case and punctuation aside, a short name may be one slip away, and a longer one two. Names that
   * differ only in a number, such as {@code line1} and {@code line2}, are siblings.
   */
  private boolean isNear(String typed, String key) {
    String first = letters(typed);
    String second = letters(key);
    int longer = Math.max(first.length(), second.length());
    int slips = longer < 3 ? 0 : longer < (isDropped ? 6 : 12) ? 1 : 2;
    if (!isDropped && !first.equals(second) && withoutDigits(first).equals(withoutDigits(second))) {
      return false;
    }
    return Math.abs(first.length() - second.length()) <= slips
        && Names.distance(first, second) <= slips;
  }

  private static String withoutDigits(String name) {
    return name.replaceAll("\\d", "");
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\p{Punct}\\p{Z}\\s]", "");
  }

  private static List<FieldPath.Step> before(FieldPath.Step step, List<FieldPath.Step> rest) {
    return Stream.concat(Stream.of(step), rest.stream()).toList();
  }
}
