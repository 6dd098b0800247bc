package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.recipe.internal.expression.Expression;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;

/**
 * Cuts a row that makes a condition true down to the fields that say which key it deletes, and
 * when. Whatever else it holds is never stored, so it must not bear on the schema.
 */
record Tombstone(Expression condition, PathTree kept) implements Step {
  static final String OPTION = "--delete-when";

  static Step parse(Cursor cursor, List<FieldPath> kept) {
    return new Tombstone(
        Where.condition(cursor, OPTION),
        PathTree.of(
            kept.stream()
                .map(path -> new RecipePath(-1, path, cursor.location(0), false))
                .toList()));
  }

  /**
   * Refuses a condition on a field that the steps before it have removed, which would never hold.
   */
  static void checkIsLeft(RecipePath path, List<Program.Line> before) {
    for (int i = before.size() - 1; i >= 0 && !mayMake(before.get(i).step(), path); i--) {
      Step step = before.get(i).step();
      PathTree dropped =
          step instanceof Remove remove && !remove.onlyNulls()
              ? remove.tree().follow(path.steps())
              : null;
      if ((dropped != null && dropped.ends)
          || (step instanceof Select select && select.tree().follow(path.steps()) == null)) {
        throw new JoistException(
            OPTION
                + " reads "
                + path.path()
                + ", but sees a record after "
                + before.get(i).place()
                + " has removed that; keep it there");
      }
    }
  }

  private static boolean mayMake(Step step, RecipePath path) {
    return step instanceof Assign
        ? step.target().steps().get(0).equals(path.steps().get(0))
        : !(step instanceof Select
            || step instanceof Remove
            || step instanceof Where
            || step instanceof ValueStep);
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    Value deletes = condition.evaluate(row, context);
    if (deletes.isNull() || !Values.truth(deletes, OPTION)) {
      return List.of(row);
    }
    context.noteTombstone();
    return List.of(keep(row, kept));
  }

  private static Value keep(Value value, PathTree tree) {
    if (tree.ends || value.kind() != Kind.OBJECT) {
      return value;
    }
    ObjectValue all = (ObjectValue) value.open();
    ObjectValue.Builder kept = new ObjectValue.Builder(tree.keys.size());
    for (int i = 0; i < all.size(); i++) {
      PathTree below = tree.keys.get(all.key(i));
      if (below != null) {
        kept.add(all.key(i), keep(all.value(i), below));
      }
    }
    return kept.build();
  }
}
