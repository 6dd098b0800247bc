package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Value;
import dev.joist.shaded.org.apache.commons.lang3.function.TriFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * A compiled recipe expression. A field that is absent from the row evaluates to {@link
 * Constant#NULL}.
 */
@FunctionalInterface
public interface Expression {
  Value evaluate(Value row, Context context);

  /** Returns an expression that applies a unary operation, or gives null if the operand is null. */
  static Expression of(Expression operand, UnaryOperator<Value> operation) {
    return (row, context) -> {
      Value value = operand.evaluate(row, context);
      return value.isNull() ? Constant.NULL : operation.apply(value);
    };
  }

  /**
   * Returns an expression that applies a binary operation, or gives null if either operand is null.
   */
  static Expression of(Expression left, Expression right, BinaryOperator<Value> operation) {
    return (row, context) -> {
      Value first = left.evaluate(row, context);
      Value second = right.evaluate(row, context);
      return first.isNull() || second.isNull() ? Constant.NULL : operation.apply(first, second);
    };
  }

  /**
   * Returns an expression that applies an operation to three operands, or gives null if any is
   * null.
   */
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
