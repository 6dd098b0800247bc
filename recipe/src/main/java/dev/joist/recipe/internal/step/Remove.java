package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code drop PATH, ...} and {@code omit nulls PATH, ...}: leave pairs out, always or where null.
 */
record Remove(PathTree tree, boolean onlyNulls) implements Step {
  static Step parseDrop(Cursor cursor) {
    return parse(cursor, false);
  }

  static Step parseOmitNulls(Cursor cursor) {
    cursor.expect("nulls");
    return parse(cursor, true);
  }

  private static Step parse(Cursor cursor, boolean onlyNulls) {
    int start = cursor.position();
    List<RecipePath> paths = cursor.paths();
    for (RecipePath path : paths) {
      if (path.steps().get(path.steps().size() - 1) == FieldPath.Each.ELEMENT) {
        throw cursor.fault(
            start,
            path.path()
                + " names elements, but this step leaves out keys; for null elements there is box");
      }
    }
    return new Remove(PathTree.of(paths), onlyNulls);
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    return List.of(requireNonNull(prune(row, tree)));
  }

  @Override
  public boolean removesItsPaths() {
    return !onlyNulls;
  }

  private @Nullable Value prune(Value value, @Nullable PathTree tree) {
    if (tree == null) {
      return value;
    }
    if (tree.ends && (!onlyNulls || value.isNull())) {
      return null;
    }
    if (!onlyNulls) {
      tree.checkLeadsInto(value, "drop");
    }
    if (value.kind() == Kind.LIST && tree.elements != null) {
      return RecipePath.editEach(value, element -> prune(element, tree.elements));
    }
    if (value.kind() != Kind.OBJECT) {
      return value;
    }
    ObjectValue object = (ObjectValue) value.open();
    ObjectValue.Builder kept = new ObjectValue.Builder(object.size());
    for (int i = 0; i < object.size(); i++) {
      kept.add(object.key(i), prune(object.value(i), tree.member(object.key(i))));
    }
    return kept.build();
  }
}
