package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Kind;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code select PATH, ...}: keeps only these, in this order. */
record Select(PathTree tree) implements Step {
  static Step parse(Cursor cursor) {
    return new Select(PathTree.of(cursor.paths()));
  }

  @Override
  public void apply(Value row, Context context, List<Value> rows) {
    rows.add(members(row, tree));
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
    if (!tree.ends) {
      keyOrder.put(path, List.copyOf(tree.keys.keySet()));
      tree.keys.forEach((key, below) -> order(path.key(key), below, keyOrder));
      if (tree.elements != null) {
        order(path.element(), tree.elements, keyOrder);
      }
    }
  }

  private static @Nullable Value keep(@Nullable Value value, PathTree tree) {
    if (value == null || tree.ends || value.isNull()) {
      return value;
    }
    tree.checkLeadsInto(value, "select");
    if (value.kind() == Kind.LIST) {
      // An element with nothing to keep stays as a null, so that the others keep their places.
      return RecipePath.editEach(
          value,
          element ->
              Objects.requireNonNullElse(
                  keep(element, requireNonNull(tree.elements)), Constant.NULL));
    }
    return value.kind() == Kind.OBJECT ? members(value, tree) : null;
  }

  private static Value members(Value object, PathTree tree) {
    if (tree.mapValues != null) {
      ObjectValue all = (ObjectValue) object.open();
      ObjectValue.Builder kept = new ObjectValue.Builder(all.size());
      for (int i = 0; i < all.size(); i++) {
        kept.add(all.key(i), keep(all.value(i), requireNonNull(tree.member(all.key(i)))));
      }
      return kept.build();
    }
    ObjectValue.Builder kept = new ObjectValue.Builder(tree.keys.size());
    for (Map.Entry<String, PathTree> key : tree.keys.entrySet()) {
      kept.add(key.getKey(), keep(object.get(key.getKey()), key.getValue()));
    }
    return kept.build();
  }
}
