package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Value;

/**
 * The recipe step {@code parse PATH}, which replaces a string of JSON text with the value that it
 * encodes.
 */
record Parse(RecipePath path) implements ValueStep {
  static Step parse(Cursor cursor) {
    return new Parse(cursor.path());
  }

  @Override
  public Value change(Value value, Context context) {
    return value.kind() == Kind.STRING ? context.fromJson(value) : value;
  }

  @Override
  public Effect effectOn(FieldPath field) {
    return Effect.MAY_MAKE;
  }
}
