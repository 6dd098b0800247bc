package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The recipe step {@code select PATH, ...}, which keeps only the listed paths, in the order listed.
 */
record Select(PathTree tree) implements Step {
  static Step parse(Cursor cursor) {
    return new Select(PathTree.of(cursor.paths(Cursor::path)));
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    return List.of(members(row, tree));
  }

  @Override
  public Optional<FieldPath> destinationOf(FieldPath field) {
    return effectOn(field) == Effect.REMOVES ? Optional.empty() : Optional.of(field);
  }

  @Override
  public Effect effectOn(FieldPath field) {
    return tree.follow(field.steps()) == null ? Effect.REMOVES : Effect.LEAVES;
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
    if (!Values.isContainer(value)) {
      throw new StepFailure(
          "select meets " + value.kind().phrase() + " where its path goes on, and would drop it",
          value);
    }
    tree.checkLeadsInto(value, "select");
    if (value.kind() == Kind.LIST) {
      return Values.editEach(value, element -> keep(element, requireNonNull(tree.elements)));
    }
    return members(value, tree);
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
