package dev.joist.recipe.internal.expression;

import dev.joist.core.Kind;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/**
 * Implements the operators of recipe expressions. Arithmetic is exact, except that a quotient is
 * rounded to a double.
 */
public final class Operators {
  private Operators() {}

  public static Value arithmetic(String operator, Value left, Value right) {
    if (operator.equals("||")) {
      return new Value.Text(Values.spelling(left, operator) + Values.spelling(right, operator));
    }
    Numeric a = Values.number(left, operator);
    Numeric b = Values.number(right, operator);
    if ((operator.equals("/") || operator.equals("%")) && b.exact().signum() == 0) {
      throw new StepFailure("a number is divided by zero", right);
    }
    boolean fractional = a.isFractional() || b.isFractional();
    return switch (operator) {
      case "+" -> Numeric.of(a.exact().add(b.exact()), fractional);
      case "-" -> Numeric.of(a.exact().subtract(b.exact()), fractional);
      case "*" -> Numeric.of(a.exact().multiply(b.exact()), fractional);
      case "%" -> Numeric.of(a.exact().remainder(b.exact()), fractional);
      default -> quotient(a.exact().divide(b.exact(), MathContext.DECIMAL128));
    };
  }

  static Value compare(String operator, Value left, Value right) {
    int order = Values.compare(left, right, operator);
    return Value.of(
        order == 0
            ? operator.contains("=") && !operator.equals("!=")
            : operator.equals("!=") || operator.contains(order < 0 ? "<" : ">"));
  }

  static Expression not(Expression operand) {
    return Expression.of(operand, value -> Value.of(!Values.truth(value, "NOT")));
  }

  /**
   * Returns SQL's three-valued OR of the operands if {@code decisive} is true, or their AND if it
   * is false. The first operand that equals {@code decisive} decides the result.
   */
  static Expression logic(boolean decisive, List<Expression> operands) {
    return (row, context) -> {
      boolean unknown = false;
      for (Expression operand : operands) {
        Value value = operand.evaluate(row, context);
        if (!value.isNull() && Values.truth(value, decisive ? "OR" : "AND") == decisive) {
          return Value.of(decisive);
        }
        unknown |= value.isNull();
      }
      return unknown ? Constant.NULL : Value.of(!decisive);
    };
  }

  /**
   * Returns SQL's {@code operand IN (candidates)}. If a candidate is a list, the operand is
   * compared with each of its elements.
   */
  static Expression in(Expression operand, List<Expression> candidates) {
    return (row, context) -> {
      Value value = operand.evaluate(row, context);
      boolean unknown = value.isNull();
      for (int i = 0; i < candidates.size() && !value.isNull(); i++) {
        Value candidate = candidates.get(i).evaluate(row, context);
        for (Value one :
            candidate.kind() == Kind.LIST ? Values.list(candidate, "IN") : List.of(candidate)) {
          if (!one.isNull() && Values.compare(value, one, "IN") == 0) {
            return Value.of(true);
          }
          unknown |= one.isNull();
        }
      }
      return unknown ? Constant.NULL : Value.of(false);
    };
  }

  /** Returns SQL's CASE. {@code branches} alternates WHEN conditions and their THEN results. */
  static Expression choose(List<Expression> branches, Expression otherwise) {
    return (row, context) -> {
      for (int i = 0; i < branches.size(); i += 2) {
        Value condition = branches.get(i).evaluate(row, context);
        if (!condition.isNull() && Values.truth(condition, "WHEN")) {
          return branches.get(i + 1).evaluate(row, context);
        }
      }
      return otherwise.evaluate(row, context);
    };
  }

  /**
   * Rounds a quotient to the nearest double, and throws {@link StepFailure} on underflow. A
   * quotient underflows if its magnitude is below {@link Double#MIN_NORMAL} and rounding changes
   * it. Doubles that small keep fewer digits, or become 0.
   */
  private static Numeric quotient(BigDecimal exact) {
    double nearest = Double.parseDouble(exact.toString());
    Numeric result = Numeric.of(nearest);
    if (Math.abs(nearest) < Double.MIN_NORMAL && result.exact().compareTo(exact) != 0) {
      throw new StepFailure("a result is too small for a double");
    }
    return result;
  }
}
