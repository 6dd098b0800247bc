package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.syntax.Cursor;
import java.util.function.Function;

/** The arguments of one call, which its function reads in order. */
final class Call {
  final String name;
  final Cursor cursor;

  private final ExpressionParser parser;
  private boolean due = true;

  Call(String name, ExpressionParser parser) {
    this.name = name;
    this.parser = parser;
    cursor = parser.cursor();
  }

  /** Returns whether another argument follows. */
  boolean hasMore() {
    due = due || cursor.take(",");
    return due;
  }

  /** Reads an argument to which the function applies element by element. */
  Expression scalar() {
    start();
    return parser.scalar();
  }

  /** Reads an argument that the function takes as a whole list. */
  Expression list() {
    start();
    return parser.whole();
  }

  /** Reads text in quotes, and returns what {@code reader} makes of it before any data is read. */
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
    due = false;
  }
}
