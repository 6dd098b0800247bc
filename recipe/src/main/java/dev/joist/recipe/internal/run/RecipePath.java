package dev.joist.recipe.internal.run;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.shape.PathPattern;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of a field path, such as {@code items[].price}, in the text of a recipe. A path is
 * a list of path steps, such as an object key or {@code []}.
 *
 * @param id the index of this occurrence among all the recipe's paths
 * @param quoted whether the path starts with a double quote. Recipes put strings in single quotes,
 *     so the user may have written this path by mistake for a string.
 * @param alternatives if this path is inside a {@code coalesce} call, all the paths in that call;
 *     otherwise empty. The arguments of {@code coalesce} are often similar on purpose, as in {@code
 *     coalesce(userId, user_id)}. This list keeps one argument from being reported as a misspelling
 *     of another.
 */
public record RecipePath(
    int id, FieldPath path, Location where, boolean quoted, List<FieldPath> alternatives) {
  public RecipePath(int id, FieldPath path, Location where, boolean quoted) {
    this(id, path, where, quoted, List.of());
  }

  public List<FieldPath.Step> steps() {
    return path.steps();
  }

  /**
   * Returns whether a row has this path. A path that ends in {@code []} matches even an empty list.
   */
  boolean matches(Value row) {
    return path.isPattern() ? anyDepth().isIn(row) : isIn(steps(), row, 0, /* nullCounts= */ true);
  }

  /**
   * Returns whether a row has a value other than null at {@code path}, which must not contain the
   * any-depth wildcard {@code **}.
   */
  static boolean hasValue(FieldPath path, Value row) {
    return isIn(path.steps(), row, 0, /* nullCounts= */ false);
  }

  /** Returns the matcher for this path, which must contain the any-depth wildcard {@code **}. */
  public AnyDepth anyDepth() {
    return new AnyDepth(PathPattern.of(path));
  }

  /**
   * Returns the row with {@code change} applied to each value at this path. A row that lacks the
   * path is unchanged.
   */
  public Value edit(Value row, UnaryOperator<Value> change) {
    return path.isPattern() ? anyDepth().edit(row, change) : edit(row, steps(), change);
  }

  /**
   * Like {@link #edit(Value, UnaryOperator)}, but applies {@code change} to the field's parent
   * object. For the path {@code a.b}, it changes the object at {@code a}, if that object has the
   * key {@code b}.
   */
  public Value editOwners(Value row, UnaryOperator<ObjectValue> change) {
    return edit(
        row,
        steps().subList(0, steps().size() - 1),
        owner -> owner.get(lastKey()) == null ? owner : change.apply((ObjectValue) owner.open()));
  }

  /** Returns the last key of this path, which must end in a key. */
  public String lastKey() {
    return ((FieldPath.Key) path.last()).name();
  }

  /**
   * Returns the kind of value that a path step applies to: a list for {@code []}, otherwise an
   * object.
   */
  public static Kind containerOf(FieldPath.Step step) {
    return step == FieldPath.Each.ELEMENT ? Kind.LIST : Kind.OBJECT;
  }

  private static boolean isIn(
      List<FieldPath.Step> steps, @Nullable Value value, int depth, boolean nullCounts) {
    if (value == null || depth == steps.size()) {
      return value != null && (nullCounts || !value.isNull());
    }
    if (steps.get(depth) instanceof FieldPath.Key key) {
      return isIn(steps, value.get(key.name()), depth + 1, nullCounts);
    }
    return value.kind() == containerOf(steps.get(depth))
        && (depth + 1 == steps.size()
            || Values.entries(value).stream()
                .anyMatch(entry -> isIn(steps, entry, depth + 1, nullCounts)));
  }

  private static Value edit(Value value, List<FieldPath.Step> steps, UnaryOperator<Value> change) {
    if (steps.isEmpty()) {
      return change.apply(value);
    }
    List<FieldPath.Step> rest = steps.subList(1, steps.size());
    if (!(steps.get(0) instanceof FieldPath.Key key)) {
      return value.kind() == containerOf(steps.get(0))
          ? Values.editEach(value, entry -> edit(entry, rest, change))
          : value;
    }
    Value member = value.get(key.name());
    Value changed = member == null ? null : edit(member, rest, change);
    return changed == null || changed == member
        ? value
        : ((ObjectValue) value.open()).with(key.name(), changed);
  }
}
