package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.expression.Expression;
import dev.joist.recipe.internal.expression.ExpressionParser;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recipe step {@code set PATH = EXPRESSION}. If the path goes through a list, as {@code
 * items[].total} does, the expression is evaluated once per element.
 *
 * <p>The expression reads the current element from a register, a numbered variable of the {@link
 * Context}. Each {@code []} uses the register numbered by its index in the path. The path {@code
 * items[].total} has the parts {@code items}, {@code []} and {@code total}, so it uses register 1.
 */
record Assign(FieldPath target, Expression expression) implements Step {
  static Step parse(Cursor cursor) {
    int start = cursor.position();
    FieldPath target = cursor.plainPath();
    List<FieldPath.Step> steps = target.steps();
    int lastEach =
        Math.max(
            steps.lastIndexOf(FieldPath.Each.ELEMENT), steps.lastIndexOf(FieldPath.Each.MAP_VALUE));
    if (lastEach >= 0) {
      // "set items[].total" does nothing if the list "items" is missing, since "set" never creates
      // a list or a map. To warn the user of that, record the path up to its last [] or * as a path
      // that this step reads. Such paths are reported if they never occur in the input.
      cursor.mention(new FieldPath(steps.subList(0, lastEach + 1)), start);
    }
    cursor.expect("=");
    return new Assign(target, new ExpressionParser(cursor, target).whole());
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    return List.of(requireNonNull(assign(row, 0, row, context)));
  }

  @Override
  public boolean sets(FieldPath field) {
    return field.equals(target);
  }

  @Override
  public Effect effectOn(FieldPath field) {
    return target.steps().get(0).equals(field.steps().get(0)) ? Effect.MAY_MAKE : Effect.LEAVES;
  }

  /**
   * Performs the assignment recursively, and returns the updated {@code value}. The first {@code
   * depth} parts of the target path have already been followed to reach {@code value}.
   *
   * <p>A null result tells the caller to leave the value's key out of the parent object. That is
   * how an expression that evaluates to null removes the target field.
   */
  private @Nullable Value assign(@Nullable Value value, int depth, Value row, Context context) {
    if (depth == target.steps().size()) {
      Value result = expression.evaluate(row, context);
      return result.isNull() ? null : result;
    }
    FieldPath.Step step = target.steps().get(depth);
    boolean empty = value == null || value.isNull();
    if (value != null && !empty && value.kind() != RecipePath.containerOf(step)) {
      FieldPath parent = new FieldPath(target.steps().subList(0, depth));
      throw new StepFailure(
          parent
              + " is "
              + value.kind().phrase()
              + ", not "
              + RecipePath.containerOf(step).phrase(),
          value);
    }
    if (!(step instanceof FieldPath.Key key)) {
      return value == null || empty
          ? value
          : Values.editEach(value, entry -> assignEntry(entry, depth, row, context));
    }
    ObjectValue object = value == null || empty ? ObjectValue.EMPTY : (ObjectValue) value.open();
    Value member = assign(object.get(key.name()), depth + 1, row, context);
    return member != null
        ? object.with(key.name(), member)
        : empty ? value : object.without(key.name());
  }

  private @Nullable Value assignEntry(Value entry, int depth, Value row, Context context) {

    context.setRegister(depth, entry);
    Value assigned = assign(entry, depth + 1, row, context);
    return assigned == null && target.steps().get(depth) == FieldPath.Each.ELEMENT
        ? Constant.NULL
        : assigned;
  }
}
