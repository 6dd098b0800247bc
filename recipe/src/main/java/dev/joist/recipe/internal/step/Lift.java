package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The recipe step {@code lift PATH}, which puts the fields of an object in its place. A null there
 * is removed.
 */
record Lift(RecipePath path) implements Step {
  static Step parse(Cursor cursor) {
    return new Lift(cursor.pathToKey("lift"));
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    return List.of(path.editOwners(row, this::lifted));
  }

  @Override
  public FieldPath target() {
    return path.path();
  }

  @Override
  public Optional<FieldPath> destinationOf(FieldPath field) {
    int depth = path.steps().size();
    if (!field.startsWith(target())) {
      return Optional.of(field);
    }
    return field.steps().size() == depth
        ? Optional.empty()
        : Optional.of(
            new FieldPath(
                Stream.concat(
                        target().parent().steps().stream(), field.steps().stream().skip(depth))
                    .toList()));
  }

  private ObjectValue lifted(ObjectValue parent) {
    String name = path.lastKey();
    Value held = requireNonNull(parent.get(name));
    ObjectValue inner = held.isNull() ? ObjectValue.EMPTY : Values.object(held, "lift");
    ObjectValue.Builder all = new ObjectValue.Builder(parent.size() + inner.size());
    for (int i = 0; i < parent.size(); i++) {
      if (parent.key(i).equals(name)) {
        for (int j = 0; j < inner.size(); j++) {
          all.add(inner.key(j), inner.value(j));
        }
      } else if (inner.get(parent.key(i)) != null) {
        throw new StepFailure(
            "lift would replace "
                + target().parent().key(parent.key(i))
                + " with "
                + target().key(parent.key(i)),
            inner.get(parent.key(i)));
      } else {
        all.add(parent.key(i), parent.value(i));
      }
    }
    return all.build();
  }
}
