package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The recipe step {@code rename PATH to KEY}. The renamed key keeps its position in its object. */
record Rename(RecipePath path, String key) implements Step {
  static Step parse(Cursor cursor) {
    RecipePath path = cursor.pathToKey("rename");
    cursor.expect("to");
    return new Rename(path, cursor.key());
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    return List.of(path.editOwners(row, this::rename));
  }

  @Override
  public boolean sets(FieldPath field) {
    return field.equals(owner().key(key));
  }

  @Override
  public Effect effectOn(FieldPath field) {
    return field.startsWith(path.path()) && !key.equals(path.lastKey())
        ? Effect.REMOVES
        : Effect.MAY_MAKE;
  }

  @Override
  public Optional<FieldPath> destinationOf(FieldPath field) {
    if (!field.startsWith(path.path())) {
      return field.startsWith(owner().key(key))
          ? Optional.empty()
          : Step.super.destinationOf(field);
    }
    List<FieldPath.Step> steps = new ArrayList<>(field.steps());
    steps.set(path.steps().size() - 1, new FieldPath.Key(key));
    return Optional.of(new FieldPath(steps));
  }

  @Override
  public FieldPath target() {
    return path.path();
  }

  @Override
  public void order(Map<FieldPath, List<String>> keyOrder) {
    keyOrder.computeIfPresent(
        owner(),
        (same, keys) -> keys.stream().map(old -> old.equals(path.lastKey()) ? key : old).toList());
  }

  private FieldPath owner() {
    return path.path().parent();
  }

  private ObjectValue rename(ObjectValue object) {
    if (!key.equals(path.lastKey()) && object.get(key) != null) {
      throw new StepFailure(
          "rename would replace the key " + FieldPath.ROOT.key(key), object.get(key));
    }
    return object.renamed(path.lastKey(), key);
  }
}
