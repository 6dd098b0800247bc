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

/**
 * The recipe step {@code untag SYSTEM [PATH]}, which converts the type wrappers of a MongoDB or
 * DynamoDB export to plain JSON values, at every depth. For example, DynamoDB's <code>{"N": "1"}
 * </code> becomes {@code 1}.
 */
record Untag(@Nullable RecipePath path, boolean mongo) implements Step {
  static Step parse(Cursor cursor) {
    String system = cursor.choice("system", List.of("mongo", "dynamodb", "debezium"));
    int start = cursor.position();
    RecipePath path = cursor.atEndOfStep() ? null : cursor.path();
    if (system.equals("debezium")
        && path != null
        && !path.steps().stream().allMatch(FieldPath.Key.class::isInstance)) {
      throw cursor.fault(start, "a record has one change event; unnest a list of them first");
    }
    return system.equals("debezium")
        ? new ChangeEvent(path)
        : new Untag(path, system.equals("mongo"));
  }

  /**
   * Converts the type wrappers under this step's path, or in the whole row if the step has no path.
   * The top-level object is always a database document, so it is not unwrapped even if it looks
   * like a type wrapper.
   */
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
