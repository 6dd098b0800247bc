package dev.joist.recipe.internal.run;

import static java.util.stream.Collectors.joining;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Looks for fields that the recipe step {@code drop PATH} leaves in a row although the user
 * probably meant to drop them. Such a field, a "namesake", has the dropped name in another spelling
 * or at another depth. For {@code drop api_key}, both {@code apiKey} and {@code user.api_key} are
 * namesakes.
 *
 * <p>A field's path is held as a list of {@link FieldPath.Step}, each an object key or a wildcard
 * such as {@code []}. This class is not thread-safe.
 */
final class Namesakes {
  private static final int MOST_REMEMBERED = 1 << 14;

  /**
   * Matches the word separators inside an object key: hyphens, underscores and spaces. These
   * separators are ignored when two keys are compared. A leading or trailing underscore is not a
   * separator, since {@code _id} and {@code id} are different fields.
   */
  private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=[^-_ ])[-_ ]++(?=.)");

  private final FieldPath dropped;
  private final Predicate<FieldPath> isDealtWith;
  private final Map<String, String> foldedKeys = new HashMap<>();

  /** The path from the row down to the value that is being searched. */
  private final List<FieldPath.Step> trail = new ArrayList<>();

  /**
   * Creates a search for namesakes of the path {@code dropped}.
   *
   * @param isDealtWith returns true for a field that the recipe explicitly removes or sets. Such a
   *     field is never reported.
   */
  Namesakes(FieldPath dropped, Predicate<FieldPath> isDealtWith) {
    this.dropped = dropped;
    this.isDealtWith = isDealtWith;
  }

  /**
   * Returns a field that matches the dropped path if case and separators are ignored. If an object
   * has both {@code api_key} and {@code apiKey}, {@code drop api_key} is assumed to mean only the
   * exact spelling, and {@code apiKey} is not reported.
   */
  Optional<FieldPath> inOtherSpelling(Value row) {
    return search(row, dropped.steps(), dropped.isPattern());
  }

  /** Returns a field, at any depth, that is named like the last key of the dropped path. */
  Optional<FieldPath> atOtherDepth(Value row) {
    FieldPath.Step last = dropped.last();
    return last instanceof FieldPath.Key
        ? search(row, List.of(FieldPath.Each.ANY_DEPTH, last), /* anyDepth= */ true)
        : Optional.empty();
  }

  private Optional<FieldPath> search(Value row, List<FieldPath.Step> steps, boolean anyDepth) {
    trail.clear();
    return find(row, steps, anyDepth) ? Optional.of(new FieldPath(trail)) : Optional.empty();
  }

  /**
   * Returns whether these path steps lead from a value to a namesake. If so, {@link #trail} is left
   * holding the namesake's path.
   */
  private boolean find(Value value, List<FieldPath.Step> steps, boolean anyDepth) {
    if (steps.isEmpty()) {
      return !trail.equals(dropped.steps()) && !isDealtWith.test(new FieldPath(trail));
    }
    if (!Values.isContainer(value)) {
      return false;
    }
    FieldPath.Step step = steps.get(0);
    List<FieldPath.Step> rest = steps.subList(1, steps.size());
    if (value.kind() == Kind.LIST) {
      // A path with the any-depth wildcard ** searches every list, even where the path has no [].
      boolean named = step == FieldPath.Each.ELEMENT;
      return (named || anyDepth) && inElements(value, named ? rest : steps, anyDepth);
    }
    Value exact = step instanceof FieldPath.Key key && !anyDepth ? value.get(key.name()) : null;
    if (exact != null) {
      return findInChild(step, exact, rest, /* anyDepth= */ false);
    }
    ObjectValue object = (ObjectValue) value.open();
    if (step == FieldPath.Each.ANY_DEPTH && !rest.isEmpty() && find(object, rest, anyDepth)) {
      return true;
    }
    for (int i = 0; i < object.size(); i++) {
      if (isFlatKeyOf(steps, object.key(i), anyDepth)
          && findInChild(new FieldPath.Key(object.key(i)), object.value(i), List.of(), anyDepth)) {
        return true;
      }
      if (stepMatchesKey(step, object.key(i))
          && findInChild(
              new FieldPath.Key(object.key(i)),
              object.value(i),
              step == FieldPath.Each.ANY_DEPTH && !rest.isEmpty() ? steps : rest,
              anyDepth)) {
        return true;
      }
    }
    return false;
  }

  private boolean inElements(Value list, List<FieldPath.Step> steps, boolean anyDepth) {
    for (Value element : Values.entries(list)) {
      if (findInChild(FieldPath.Each.ELEMENT, element, steps, anyDepth)) {
        return true;
      }
    }
    return false;
  }

  private boolean findInChild(
      FieldPath.Step step, Value child, List<FieldPath.Step> steps, boolean anyDepth) {
    trail.add(step);
    if (find(child, steps, anyDepth)) {
      return true;
    }
    trail.remove(trail.size() - 1);
    return false;
  }

  /**
   * Returns whether {@code key} is the flattened form of the nested path {@code steps}. For
   * example, the single key {@code "user.password"} is the flattened form of a key {@code password}
   * inside an object {@code user}.
   */
  private boolean isFlatKeyOf(List<FieldPath.Step> steps, String key, boolean anyDepth) {
    if (key.indexOf('.') < 0 || !steps.stream().allMatch(FieldPath.Key.class::isInstance)) {
      return false;
    }
    String dotted =
        steps.stream().map(step -> folded(((FieldPath.Key) step).name())).collect(joining("."));
    return folded(key).equals(dotted) || (anyDepth && folded(key).endsWith("." + dotted));
  }

  private boolean stepMatchesKey(FieldPath.Step step, String key) {
    return step instanceof FieldPath.Key named
        ? folded(named.name()).equals(folded(key))
        : step != FieldPath.Each.ELEMENT;
  }

  private String folded(String key) {
    if (foldedKeys.size() > MOST_REMEMBERED) {
      foldedKeys.clear();
    }
    return foldedKeys.computeIfAbsent(
        key, name -> BETWEEN_WORDS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT));
  }
}
