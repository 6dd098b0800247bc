package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Value;
import dev.joist.shaded.org.apache.commons.lang3.function.TriFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** A compiled expression. It gives {@link Constant#NULL} for what is absent. */
@FunctionalInterface
public interface Expression {
  Value evaluate(Value row, Context context);

  /** Returns the expression that applies an operation, and is null if an operand is. */
  static Expression of(Expression operand, UnaryOperator<Value> operation) {
    return (row, context) -> {
      Value value = operand.evaluate(row, context);
      return value.isNull() ? Constant.NULL : operation.apply(value);
    };
  }

  /** Returns the expression that applies an operation, and is null if an operand is. */
  static Expression of(Expression left, Expression right, BinaryOperator<Value> operation) {
    return (row, context) -> {
      Value first = left.evaluate(row, context);
      Value second = right.evaluate(row, context);
      return first.isNull() || second.isNull() ? Constant.NULL : operation.apply(first, second);
    };
  }

  /** Returns the expression that applies an operation, and is null if an operand is. */
  static Expression of(
      Expression first,
      Expression second,
      Expression third,
      TriFunction<Value, Value, Value, Value> operation) {
    return (row, context) -> {
      Value a = first.evaluate(row, context);
      Value b = second.evaluate(row, context);
      Value c = third.evaluate(row, context);
      return a.isNull() || b.isNull() || c.isNull() ? Constant.NULL : operation.apply(a, b, c);
    };
  }

  static Expression constant(Value value) {
    return (row, context) -> value;
  }
}
