package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.expression.Expression;
import dev.joist.recipe.internal.expression.ExpressionParser;
import dev.joist.recipe.internal.expression.Spread;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import java.util.Optional;

/**
 * The recipe step {@code where EXPRESSION}, which keeps only the rows for which the expression is
 * true.
 */
public record Where(Expression condition) implements Step {
  static Step parse(Cursor cursor) {
    return new Where(condition(cursor, "where"));
  }

  /** Parses a condition. {@code step} is what an error message calls its user. */
  public static Expression condition(Cursor cursor, String step) {
    int start = cursor.position();
    Expression condition = new ExpressionParser(cursor, FieldPath.ROOT).whole();
    if (condition instanceof Spread) {
      throw cursor.fault(
          start,
          "this gives a list, but "
              + step
              + " needs true or false; to test a list, there is 'text' IN (list[])");
    }
    return condition;
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    Value keep = condition.evaluate(row, context);
    if (!keep.isNull() && Values.truth(keep, "where")) {
      return List.of(row);
    }
    context.noteFiltered();
    return List.of();
  }

  @Override
  public Effect effectOn(FieldPath field) {
    return Effect.LEAVES;
  }

  @Override
  public Optional<FieldPath> destinationOf(FieldPath field) {
    return Optional.of(field);
  }
}
