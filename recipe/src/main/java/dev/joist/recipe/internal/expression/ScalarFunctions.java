package dev.joist.recipe.internal.expression;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.text.Names;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.LookupTable;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Recipe functions for numbers, nulls, lookup tables and a record's line number. */
final class ScalarFunctions {
  private ScalarFunctions() {}

  static Expression coalesce(Call call) {
    List<Expression> choices = new ArrayList<>();
    while (call.hasMore()) {
      choices.add(call.scalar());
    }
    return (row, context) -> {
      Value value = Constant.NULL;
      for (int i = 0; i < choices.size() && value.isNull(); i++) {
        value = choices.get(i).evaluate(row, context);
      }
      return value;
    };
  }

  /**
   * Compiles {@code nullif(a, b)}, which gives null if the two are equal, and otherwise {@code a}.
   * Values of different JSON types count as unequal, so {@code nullif(n, '')} leaves numbers
   * unchanged.
   */
  static Expression nullIf(Call call) {
    Expression first = call.scalar();
    Expression second = call.scalar();
    return (row, context) -> {
      Value value = first.evaluate(row, context);
      Value other = second.evaluate(row, context);
      if (value.isNull() || value.kind() != other.kind()) {
        return value;
      }
      return Values.compare(value, other, call.name) == 0 ? Constant.NULL : value;
    };
  }

  static Expression sourceLine(Call call) {
    call.cursor.noteNeedsLines();
    return (row, context) -> Numeric.of(context.sourceLine());
  }

  static Expression lookup(Call call) {
    Expression keys = call.scalar();
    LookupTable table = call.literal("a table's name", name -> table(call, name));
    Expression otherwise = call.hasMore() ? call.scalar() : null;
    return (row, context) -> {
      Value key = keys.evaluate(row, context);
      Value found =
          key.isNull() ? Constant.NULL : find(table, Values.spelling(key, call.name), key);
      if (found == null && key.kind() == Kind.NUMBER) {
        // Some tools write the integer 7 as 7.0 in a column that has nulls. Retry without trailing
        // zeros, so that 7.0 still finds the table's key "7".
        found =
            find(
                table,
                Values.number(key, call.name).exact().stripTrailingZeros().toPlainString(),
                key);
      }
      if (found != null) {
        return found;
      }
      if (otherwise == null) {
        throw new StepFailure("a key is not in the table, and lookup has no default", key);
      }
      return otherwise.evaluate(row, context);
    };
  }

  static Expression round(Call call) {
    return Expression.of(
        call.scalar(),
        call.hasMore() ? call.scalar() : Expression.constant(Numeric.of(0L)),
        (value, digits) -> {
          Numeric number = Values.number(value, call.name);
          // Clamp the requested number of decimal places, so that a huge argument cannot overflow
          // an int or build a huge BigDecimal. Clamping does not change the rounded value.
          long scale =
              Math.max(
                  -2L * Limits.NUMBER_LENGTH,
                  Math.min(number.exact().scale(), Values.integer(digits, call.name)));
          BigDecimal rounded = number.exact().setScale((int) scale, RoundingMode.HALF_UP);
          return Numeric.of(
              rounded.signum() == 0 ? BigDecimal.ZERO : rounded, number.isFractional());
        });
  }

  static Expression abs(Call call) {
    return Expression.of(
        call.scalar(),
        value -> {
          Numeric number = Values.number(value, call.name);
          return Numeric.of(number.exact().abs(), number.isFractional());
        });
  }

  private static LookupTable table(Call call, String name) {
    LookupTable table = call.cursor.tables().get(name);
    if (table == null) {
      String unknown =
          Names.unknown("table", name, List.copyOf(new TreeSet<>(call.cursor.tables().keySet())));
      throw new IllegalArgumentException(
          unknown
              + (call.cursor.tables().isEmpty()
                  ? "; declare it above: lookup NAME from 'FILE'"
                  : ""));
    }
    return table;
  }

  private static @Nullable Value find(LookupTable table, String spelling, Value key) {
    Value found = table.values().get(spelling);
    if (found == null && table.headerKey().filter(spelling::equals).isPresent()) {
      throw new StepFailure(
          "a key is in the first line of "
              + table.file()
              + ", which is taken for its header; add the missing header, such as key,value",
          key);
    }
    return found;
  }
}
