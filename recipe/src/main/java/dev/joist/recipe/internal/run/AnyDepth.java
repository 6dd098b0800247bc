package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.PathPattern;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds and changes the values of a row that match a path with the any-depth wildcard, such as
 * {@code **.password}.
 *
 * <p>The methods walk down the row, and advance the {@link PathPattern} like a state machine at
 * each key or list element. A {@code state} parameter is the pattern's state on reaching the
 * current value. State 0 means that nothing inside that value can match.
 */
public record AnyDepth(PathPattern pattern) {
  boolean isIn(Value row) {
    return isIn(row, pattern.start());
  }

  /**
   * Returns the row with {@code change} applied to each matching value. Values nested inside a
   * matching value are not searched.
   */
  Value edit(Value row, UnaryOperator<Value> change) {
    return editInside(row, pattern.start(), change, /* innermostFirst= */ false);
  }

  /**
   * Returns the row without the values that match the path and pass {@code test}. Removal works
   * bottom-up: {@code test} sees an object after the matches inside it have been removed, so that
   * object may by then be empty.
   */
  public Value remove(Value row, Predicate<Value> test) {
    return editInside(
        row, pattern.start(), value -> test.test(value) ? null : value, /* innermostFirst= */ true);
  }

  private boolean isIn(Value value, long state) {
    if (pattern.isMatch(state) || state == 0 || !Values.isContainer(value)) {
      return pattern.isMatch(state);
    }
    if (value.open() instanceof ObjectValue object) {
      return IntStream.range(0, object.size())
          .anyMatch(
              i -> isIn(object.value(i), pattern.after(state, new FieldPath.Key(object.key(i)))));
    }
    long inside = pattern.after(state, FieldPath.Each.ELEMENT);
    return pattern.isMatch(inside)
        || Values.entries(value).stream().anyMatch(element -> isIn(element, inside));
  }

  /**
   * Applies {@code change} to the matches inside a value. Returns the same instance if nothing
   * changes, so that untouched input need not be rebuilt.
   */
  private Value editInside(
      Value value, long state, Function<Value, @Nullable Value> change, boolean innermostFirst) {
    if (state == 0 || !Values.isContainer(value)) {
      return value;
    }
    Value opened = value.open();
    ObjectValue object = opened instanceof ObjectValue members ? members : null;
    List<Value> entries = Values.entries(opened);
    List<@Nullable Value> results = new ArrayList<>(entries.size());
    boolean changed = false;
    for (int i = 0; i < entries.size(); i++) {
      long next =
          pattern.after(
              state, object == null ? FieldPath.Each.ELEMENT : new FieldPath.Key(object.key(i)));
      Value entry = entries.get(i);
      Value inner =
          innermostFirst || !pattern.isMatch(next)
              ? editInside(entry, next, change, innermostFirst)
              : entry;
      results.add(pattern.isMatch(next) ? change.apply(inner) : inner);
      changed |= results.get(i) != entry;
    }
    Iterator<@Nullable Value> each = results.iterator();
    return changed ? Values.editEach(opened, old -> each.next()) : value;
  }
}
