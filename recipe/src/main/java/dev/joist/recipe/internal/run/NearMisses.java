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

/**
 * Looks in rows for the field that a misspelled recipe path was meant to name, such as {@code
 * password} for {@code pasword}. A path is a list of path steps, such as an object key or {@code
 * []}. This class is not thread-safe.
 */
final class NearMisses {
  private static final int MOST_REMEMBERED = 1 << 14;

  private final List<FieldPath.Step> steps;

  /**
   * Caches failed comparisons. Entry {@code i} holds the input's object keys that are known not to
   * resemble path step {@code i}.
   */
  private final List<Set<String>> unlike;

  /**
   * Whether the path belongs to the recipe step {@code drop}. A misspelled drop leaves a possibly
   * secret value in the output, so a looser resemblance is enough to report it.
   */
  private final boolean isDropped;

  NearMisses(FieldPath path, boolean isDropped) {
    this.isDropped = isDropped;
    // For a path with the any-depth wildcard, such as **.user.password, look only for misspellings
    // of the last key. That key names the field itself, so a typo in it could leave the field
    // untouched without the user noticing.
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

  /**
   * Searches inside {@code value} for a field whose path resembles the recipe's path from path step
   * {@code depth} onward. Returns that field's path relative to {@code value}, or empty if there is
   * none.
   */
  private Optional<List<FieldPath.Step>> find(Value value, int depth) {
    if (depth == steps.size()) {
      return Optional.of(List.of());
    }
    FieldPath.Step step = steps.get(depth);
    if (step == FieldPath.Each.ANY_DEPTH) {
      return find(value, depth + 1)
          .map(rest -> prepend(step, rest))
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
          .map(rest -> prepend(step, rest));
    }
    ObjectValue object = (ObjectValue) value.open();
    for (int i = 0; i < object.size(); i++) {
      Optional<List<FieldPath.Step>> rest =
          unlike.get(depth).contains(object.key(i))
              ? Optional.empty()
              : findThroughKey(key.name(), object.key(i), object.value(i), depth);
      if (rest.isPresent()) {
        return Optional.of(prepend(new FieldPath.Key(object.key(i)), rest.get()));
      }
    }
    return Optional.empty();
  }

  private Optional<List<FieldPath.Step>> findThroughKey(
      String typed, String key, Value value, int depth) {
    // Users confuse one key that contains a dot, "user.password", with the nested path
    // user.password. The first test below handles a recipe that has the nested path where the input
    // has the dotted key. The third test handles the reverse.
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
   * Returns whether an object key in the input resembles the name typed in the recipe, ignoring
   * case and punctuation.
   *
   * <p>Longer names may differ by more edits, going by the longer of the two. Names of 1 or 2
   * characters must be equal. Names of 3 to 11 characters may differ by one edit, and longer names
   * by two. For the recipe step {@code drop}, two edits are allowed from 6 characters on.
   *
   * <p>Names that differ only in digits, such as {@code line1} and {@code line2}, count as
   * different fields, except for {@code drop}.
   */
  private boolean isNear(String typed, String key) {
    String first = letters(typed);
    String second = letters(key);
    int longer = Math.max(first.length(), second.length());
    int allowedEdits = longer < 3 ? 0 : longer < (isDropped ? 6 : 12) ? 1 : 2;
    if (!isDropped && !first.equals(second) && withoutDigits(first).equals(withoutDigits(second))) {
      return false;
    }
    return Math.abs(first.length() - second.length()) <= allowedEdits
        && Names.distance(first, second) <= allowedEdits;
  }

  private static String withoutDigits(String name) {
    return name.replaceAll("\\d", "");
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\p{Punct}\\p{Z}\\s]", "");
  }

  private static List<FieldPath.Step> prepend(FieldPath.Step step, List<FieldPath.Step> rest) {
    return Stream.concat(Stream.of(step), rest.stream()).toList();
  }
}
