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
 * A path in an expression. The part that it shares with the target of {@code set} is the element in
 * a register. Each {@code []} after that is a level of lists, for a {@link Spread} to go through.
 *
 * @param shared how many steps lead to that register's element; 0 to start at the row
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

  /** Follows some keys of a path; returns null where one is absent. */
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

  /** Returns how many levels of lists its value has. */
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
