package dev.joist.recipe.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import java.util.stream.Stream;

/**
 * Recipe functions that take a whole list. Aggregates such as {@code array_sum} skip null elements.
 */
final class ListFunctions {
  private ListFunctions() {}

  static Expression sum(Call call) {
    return Expression.of(
        call.list(),
        list ->
            values(list, call)
                .<Value>map(value -> Values.number(value, call.name))
                .reduce((a, b) -> Operators.arithmetic("+", a, b))
                .orElse(Constant.NULL));
  }

  /** Compiles {@code array_max} if {@code sign} is 1, or {@code array_min} if it is -1. */
  static Expression extreme(Call call, int sign) {
    return Expression.of(
        call.list(),
        list ->
            values(list, call)
                .max((a, b) -> sign * Integer.signum(Values.compare(a, b, call.name)))
                .orElse(Constant.NULL));
  }

  static Expression join(Call call) {
    return Expression.of(
        call.list(),
        call.scalar(),
        (list, separator) ->
            new Value.Text(
                values(list, call)
                    .map(value -> Values.spelling(value, call.name))
                    .collect(joining(Values.text(separator, call.name)))));
  }

  static Expression length(Call call) {
    return Expression.of(
        call.list(), list -> Numeric.of((long) Values.list(list, call.name).size()));
  }

  static Expression countValues(Call call) {
    Expression argument = call.list();
    return (row, context) -> {
      Value list = argument.evaluate(row, context);
      return Numeric.of(list.isNull() ? 0 : values(list, call).count());
    };
  }

  static Expression elementAt(Call call) {
    return Expression.of(
        call.list(),
        call.scalar(),
        (list, position) -> {
          List<Value> elements = Values.list(list, call.name);
          long n = Values.integer(position, call.name);
          if (n == 0) {
            throw new StepFailure("element_at counts from 1, or back from -1", position);
          }
          long index = n > 0 ? n - 1 : elements.size() + n;
          return index >= 0 && index < elements.size() ? elements.get((int) index) : Constant.NULL;
        });
  }

  private static Stream<Value> values(Value list, Call call) {
    return Values.list(list, call.name).stream().filter(value -> !value.isNull());
  }
}
