package dev.joist.recipe.internal.expression;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.ListValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that reads the value at a field path, such as {@code a.b}, from the current row. A
 * path is a list of path steps: an object key, {@code []} for each list element, or {@code *} for
 * each value of an object.
 *
 * <p>A path can be relative to the list element that a {@code set} is assigning to. In {@code set
 * items[].total = items[].price}, both paths start with {@code items[]}, so each item gets its own
 * price as its total. The current item is read from a register, a numbered variable of the {@link
 * Context}.
 *
 * <p>If the rest of the path has another {@code []}, the result is a list, for a {@link Spread} to
 * iterate over. Each further {@code []} nests that list one level deeper.
 *
 * @param shared the length, in path steps, of the prefix that this path has in common with the
 *     target of {@code set}. The prefix counts only up to its last {@code []} or {@code *}. In the
 *     example, the prefix is {@code items} and {@code []}, so the length is 2. With 0, the path is
 *     read from the top of the row.
 */
public record PathReference(RecipePath path, int shared) implements Expression {
  static PathReference within(FieldPath target, RecipePath path) {
    int shared = 0;
    for (int i = 0;
        i < Math.min(target.steps().size(), path.steps().size())
            && target.steps().get(i).equals(path.steps().get(i));
        i++) {
      shared = path.steps().get(i) instanceof FieldPath.Each ? i + 1 : shared;
    }
    return new PathReference(path, shared);
  }

  /**
   * Returns the value reached from {@code start} by the path steps at indexes {@code from} to
   * {@code to - 1}, which must all be object keys. Returns null if a key is absent. Throws {@link
   * StepFailure} if a key would have to be looked up in a list.
   */
  public static @Nullable Value follow(Value start, List<FieldPath.Step> steps, int from, int to) {
    Value value = start;
    for (int i = from; i < to && value != null; i++) {
      if (value.kind() == Kind.LIST) {
        throw new StepFailure(
            new FieldPath(steps.subList(0, i)) + " is a list, not an object; [] goes into one",
            value);
      }
      value = value.get(((FieldPath.Key) steps.get(i)).name());
    }
    return value;
  }

  /** Returns how many levels of nested lists this path evaluates to; 0 for a single value. */
  int levels() {
    return (int)
        path.steps().stream().skip(shared).filter(FieldPath.Each.class::isInstance).count();
  }

  @Override
  public Value evaluate(Value row, Context context) {
    return walk(shared == 0 ? row : context.register(shared - 1), shared);
  }

  private Value walk(Value start, int from) {
    List<FieldPath.Step> steps = path.steps();
    int each = from;
    while (each < steps.size() && steps.get(each) instanceof FieldPath.Key) {
      each++;
    }
    Value value = follow(start, steps, from, each);

    if (value == null || value.isNull() || each == steps.size()) {
      return value == null ? Constant.NULL : value;
    }
    Kind needed = RecipePath.containerOf(steps.get(each));
    if (value.kind() != needed) {
      throw new StepFailure(
          new FieldPath(steps.subList(0, each))
              + " is "
              + value.kind().phrase()
              + ", not "
              + needed.phrase(),
          value);
    }
    List<Value> results = new ArrayList<>();
    for (Value entry : Values.entries(value)) {
      results.add(walk(entry, each + 1));
    }
    return new ListValue(results);
  }
}
