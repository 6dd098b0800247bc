package dev.joist.recipe.internal.step;

import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ListValue;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * The recipe step {@code entries PATH}, which turns an object into a list of <code>
 * {"key": k, "value": v}</code> objects.
 */
record Entries(RecipePath path) implements ValueStep {
  static Step parse(Cursor cursor) {
    return new Entries(cursor.path());
  }

  @Override
  public Value change(Value value, Context context) {
    ObjectValue object = Values.object(value, "entries");
    List<Value> entries = new ArrayList<>();
    for (int i = 0; i < object.size(); i++) {
      entries.add(
          new ObjectValue.Builder(2)
              .add("key", new Value.Text(object.key(i)))
              .add("value", object.value(i))
              .build());
    }
    return new ListValue(entries);
  }
}
