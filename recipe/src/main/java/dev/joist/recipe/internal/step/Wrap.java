package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ListValue;
import dev.joist.recipe.internal.value.Value;
import java.util.List;

/**
 * The recipe step {@code wrap PATH}, which puts a value that is not a list or null into a list of
 * one element: 3 becomes [3].
 */
record Wrap(RecipePath path) implements ValueStep {
  static Step parse(Cursor cursor) {
    return new Wrap(cursor.path());
  }

  @Override
  public Value change(Value value, Context context) {
    return value.kind() == Kind.LIST ? value : new ListValue(List.of(value));
  }
}
