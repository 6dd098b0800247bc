package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.core.text.Option;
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
import java.util.function.UnaryOperator;

/**
 * The recipe step that implements the option {@code --delete-when}. A row that meets the condition
 * becomes a tombstone: a request to delete the table row with the same primary key.
 *
 * <p>A tombstone keeps only the fields in {@code kept}: the primary key, and any fields that decide
 * which change to a key is the newest. The other fields would never be stored, so they are removed
 * here to keep them from affecting the schema.
 */
record Tombstone(Expression condition, UnaryOperator<Value> kept) implements Step {
  static final String OPTION = Option.DELETE_WHEN.toString();

  static Step parse(Cursor cursor, List<FieldPath> kept) {
    return new Tombstone(Where.condition(cursor, OPTION), keeping(cursor, kept));
  }

  /** Returns the function that strips a row to these fields. */
  static UnaryOperator<Value> keeping(Cursor cursor, List<FieldPath> fields) {
    PathTree tree =
        PathTree.of(
            fields.stream()
                .map(path -> new RecipePath(-1, path, cursor.location(0), false))
                .toList());
    return row -> keep(row, tree);
  }

  /**
   * Checks that the recipe does not remove a field that the delete condition reads. The condition
   * runs after the recipe's steps, so it would never see such a field. Throws if one of the steps
   * in {@code before} removes {@code path}.
   */
  static void checkIsLeft(RecipePath path, List<Program.Line> before) {
    Effect effect = Effect.LEAVES;
    for (int i = before.size() - 1; i >= 0 && effect == Effect.LEAVES; i--) {
      effect = before.get(i).step().effectOn(path.path());
      if (effect == Effect.REMOVES) {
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

  @Override
  public List<Value> apply(Value row, Context context) {
    Value deletes = condition.evaluate(row, context);
    if (deletes.isNull() || !Values.truth(deletes, OPTION)) {
      return List.of(row);
    }
    context.noteTombstone();
    return List.of(kept.apply(row));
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
