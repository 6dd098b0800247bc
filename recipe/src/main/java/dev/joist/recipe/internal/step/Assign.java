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
 * items[].total} does, the expression is evaluated once per element. The current element is kept in
 * a register, a numbered variable of the {@link Context}. The register's number is the position of
 * that {@code []} among the path's parts: 1 for {@code items[].total}.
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
      // "set items[].total" does not create the list "items", nor does it create a map. So register
      // the path up to its last [] or * as one that the step reads. It is then reported if the
      // input never has it.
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
   * Performs the assignment inside {@code value}, which is what the first {@code depth} parts of
   * the target path lead to. Returns the new value, or null if the enclosing object should not have
   * a key for it. So an expression that evaluates to null removes the target's key.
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
