package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.expression.PathReference;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recipe step {@code unnest PATH as KEY [index KEY] [drop empty]}. It makes one row per element
 * of a list, each with the element under {@code KEY} and without the list.
 */
record Unnest(RecipePath list, String key, @Nullable String index, boolean dropEmpty)
    implements Step {
  static Step parse(Cursor cursor) {
    int start = cursor.position();
    List<FieldPath.Step> steps = cursor.plainPath().steps();
    steps =
        steps.subList(
            0, steps.size() - (steps.get(steps.size() - 1) == FieldPath.Each.ELEMENT ? 1 : 0));
    if (!steps.stream().allMatch(FieldPath.Key.class::isInstance)) {
      throw cursor.fault(
          start, "unnest takes a list that a record has once; unnest the outer list first");
    }
    cursor.expect("as");
    String key = cursor.key();
    String index = cursor.takeWord("index") ? cursor.key() : null;
    if (key.equals(index)) {
      throw cursor.fault(start, "the element and its index need different keys");
    }
    boolean dropEmpty = cursor.takeWord("drop");
    if (dropEmpty) {
      cursor.expect("empty");
    }
    return new Unnest(cursor.mention(new FieldPath(steps), start), key, index, dropEmpty);
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    Value found = PathReference.follow(row, list.steps(), 0, list.steps().size());
    List<Value> elements =
        found == null || found.isNull() ? List.of() : Values.list(found, "unnest");
    ObjectValue rest = remainsOf(row);
    checkFree(rest, key);
    checkFree(rest, index);
    if (elements.isEmpty() && dropEmpty) {
      context.noteFiltered();
    } else if (elements.isEmpty()) {
      return List.of(rest);
    }
    ObjectValue keyed = rest.with(key, Constant.NULL);
    return new AbstractList<>() {
      @Override
      public Value get(int i) {
        ObjectValue next = keyed.withValue(rest.size(), elements.get(i));
        return index == null ? next : next.with(index, Numeric.of(i + 1L));
      }

      @Override
      public int size() {
        return elements.size();
      }
    };
  }

  @Override
  public ObjectValue remainsOf(Value row) {
    return (ObjectValue) list.editOwners(row, owner -> owner.without(list.lastKey())).open();
  }

  @Override
  public FieldPath target() {
    return list.path();
  }

  private static void checkFree(ObjectValue row, @Nullable String key) {
    if (key != null && row.get(key) != null) {
      throw new StepFailure(
          "unnest would replace the key " + FieldPath.ROOT.key(key), row.get(key));
    }
  }
}
