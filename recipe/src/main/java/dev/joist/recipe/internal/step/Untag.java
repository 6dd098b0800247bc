package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code untag SYSTEM [PATH]}: a database's typed values become plain ones, at every depth. */
record Untag(@Nullable RecipePath path, boolean mongo) implements Step {
  static Step parse(Cursor cursor) {
    boolean mongo = cursor.choice("system", List.of("mongo", "dynamodb")).equals("mongo");
    return new Untag(cursor.atEndOfStep() ? null : cursor.path(), mongo);
  }

  /** The record itself is a document, never a tagged value. */
  @Override
  public List<Value> apply(Value row, Context context) {
    if (path == null) {
      return List.of(Values.editEach(row, mongo ? MongoValues::plain : DynamoValues::plain));
    }
    return List.of(path.edit(row, mongo ? MongoValues::plain : DynamoValues::plainItem));
  }

  @Override
  public FieldPath target() {
    return path == null ? FieldPath.ROOT : path.path();
  }
}
