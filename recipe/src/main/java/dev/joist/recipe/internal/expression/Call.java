package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.syntax.Cursor;
import java.util.function.Function;

/**
 * Parses the arguments of one function call in a recipe. The function's implementation asks for its
 * arguments in order.
 */
final class Call {
  final String name;
  final Cursor cursor;

  private final ExpressionParser parser;
  private boolean argumentExpected = true;

  Call(String name, ExpressionParser parser) {
    this.name = name;
    this.parser = parser;
    cursor = parser.cursor();
  }

  /** Returns whether another argument follows. */
  boolean hasMore() {
    argumentExpected = argumentExpected || cursor.take(",");
    return argumentExpected;
  }

  /**
   * Parses an argument that is a single value. If the argument contains a path through a list, such
   * as {@code items[].price}, the function is applied once per list element.
   */
  Expression scalar() {
    start();
    return parser.scalar();
  }

  /** Parses an argument that the function takes as a whole list, as in {@code array_sum(a[])}. */
  Expression list() {
    start();
    return parser.whole();
  }

  /**
   * Parses an argument that must be a string literal, such as a timestamp pattern. {@code reader}
   * converts the string once, when the recipe is compiled. If {@code reader} throws {@link
   * IllegalArgumentException}, the message is reported as a syntax error at this argument.
   */
  <T> T literal(String what, Function<String, T> reader) {
    start();
    int at = cursor.position();
    String text = cursor.text(what);
    try {
      return reader.apply(text);
    } catch (IllegalArgumentException e) {
      throw cursor.fault(at, String.valueOf(e.getMessage()));
    }
  }

  private void start() {
    if (!hasMore()) {
      throw cursor.fault(cursor.position(), name + " takes another argument here");
    }
    argumentExpected = false;
  }
}
