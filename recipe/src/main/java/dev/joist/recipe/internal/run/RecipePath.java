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
 * One mention of a path in a recipe.
 *
 * @param id its number among the recipe's paths
 * @param quoted whether it starts with a double quote, and so may have been meant as text
 * @param alternatives the paths beside it in a {@code coalesce}, which are other spellings on
 *     purpose
 */
public record RecipePath(
    int id, FieldPath path, Location where, boolean quoted, List<FieldPath> alternatives) {
  public RecipePath(int id, FieldPath path, Location where, boolean quoted) {
    this(id, path, where, quoted, List.of());
  }

  public List<FieldPath.Step> steps() {
    return path.steps();
  }

  /** Returns whether a row has this path. A list counts for its elements, even if it is empty. */
  boolean matches(Value row) {
    return path.isPattern() ? anyDepth().isIn(row) : isIn(steps(), row, 0, /* nullCounts= */ true);
  }

  /** Returns whether a row has a value other than null at a path without {@code **}. */
  static boolean hasValue(FieldPath path, Value row) {
    return isIn(path.steps(), row, 0, /* nullCounts= */ false);
  }

  /** Returns the search for a path with {@code **}. */
  public AnyDepth anyDepth() {
    return new AnyDepth(PathPattern.of(path));
  }

  /**
   * Returns a row with each value at the path changed. Where the path does not lead, nothing is.
   */
  public Value edit(Value row, UnaryOperator<Value> change) {
    return path.isPattern() ? anyDepth().edit(row, change) : edit(row, steps(), change);
  }

  /** Like {@link #edit(Value, UnaryOperator)}, for the objects that have the last key. */
  public Value editOwners(Value row, UnaryOperator<ObjectValue> change) {
    return edit(
        row,
        steps().subList(0, steps().size() - 1),
        owner -> owner.get(lastKey()) == null ? owner : change.apply((ObjectValue) owner.open()));
  }

  /** Returns the key that a path ends in. */
  public String lastKey() {
    return ((FieldPath.Key) steps().get(steps().size() - 1)).name();
  }

  /** Returns the kind of value that a step goes into. */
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
