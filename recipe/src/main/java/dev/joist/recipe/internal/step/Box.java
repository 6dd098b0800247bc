package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;

/**
 * The recipe step {@code box PATH}, which wraps each element of a list in an object. An element
 * {@code x} becomes <code>{"value": x}</code>, and a null becomes an empty object.
 */
record Box(RecipePath path) implements ValueStep {
  static Step parse(Cursor cursor) {
    return new Box(cursor.path());
  }

  @Override
  public Value change(Value value, Context context) {
    if (value.kind() != Kind.LIST) {
      throw new StepFailure("box needs a list, not " + value.kind().phrase(), value);
    }
    return Values.editEach(
        value,
        element -> element.isNull() ? ObjectValue.EMPTY : ObjectValue.EMPTY.with("value", element));
  }
}
