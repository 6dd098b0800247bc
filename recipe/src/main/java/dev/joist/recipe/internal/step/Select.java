package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Kind;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code select PATH, ...}: keeps only these, in this order. */
record Select(PathTree tree) implements Step {
  static Step parse(Cursor cursor) {
    return new Select(PathTree.of(cursor.paths()));
  }

  @Override
  public void apply(Value row, Context context, List<Value> rows) {
    rows.add(members(row, tree, context));
  }

  @Override
  public FieldPath target() {
    return FieldPath.ROOT;
  }

  @Override
  public void order(Map<FieldPath, List<String>> keyOrder) {
    order(FieldPath.ROOT, tree, keyOrder);
  }

  private static void order(FieldPath path, PathTree tree, Map<FieldPath, List<String>> keyOrder) {
    if (tree.ends.isEmpty()) {
      keyOrder.put(path, List.copyOf(tree.keys.keySet()));
      tree.keys.forEach((key, below) -> order(path.key(key), below, keyOrder));
      if (tree.elements != null) {
        order(path.element(), tree.elements, keyOrder);
      }
    }
  }

  private static @Nullable Value keep(@Nullable Value value, PathTree tree, Context context) {
    if (value == null || tree.reach(context) || value.isNull()) {
      return value;
    }
    PathTree elements = tree.elements;
    if (value.kind() == Kind.LIST && elements != null) {
      return RecipePath.editEach(value, element -> keep(element, elements, context));
    }
    return value.kind() == Kind.OBJECT && (!tree.keys.isEmpty() || tree.mapValues != null)
        ? members(value, tree, context)
        : null;
  }

  private static Value members(Value object, PathTree tree, Context context) {
    if (tree.mapValues != null) {
      ObjectValue all = (ObjectValue) object.open();
      ObjectValue.Builder kept = new ObjectValue.Builder(all.size());
      for (int i = 0; i < all.size(); i++) {
        kept.add(all.key(i), keep(all.value(i), requireNonNull(tree.member(all.key(i))), context));
      }
      return kept.build();
    }
    ObjectValue.Builder kept = new ObjectValue.Builder(tree.keys.size());
    for (Map.Entry<String, PathTree> key : tree.keys.entrySet()) {
      kept.add(key.getKey(), keep(object.get(key.getKey()), key.getValue(), context));
    }
    return kept.build();
  }
}
