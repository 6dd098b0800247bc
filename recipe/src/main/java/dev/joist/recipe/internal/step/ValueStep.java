package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.value.Value;
import java.util.List;

/**
 * A recipe step that replaces each non-null value at one path with the result of {@link #change}.
 */
interface ValueStep extends Step {
  RecipePath path();

  Value change(Value value, Context context);

  @Override
  default List<Value> apply(Value row, Context context) {
    return List.of(path().edit(row, value -> value.isNull() ? value : change(value, context)));
  }

  @Override
  default FieldPath target() {
    return path().path();
  }

  @Override
  default Effect effectOn(FieldPath field) {
    return Effect.LEAVES;
  }
}
