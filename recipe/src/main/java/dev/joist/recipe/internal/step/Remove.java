package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.AnyDepth;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The recipe steps {@code drop}, {@code omit nulls} and {@code omit empty}. Each removes the object
 * keys at the given paths. {@code drop} always removes them. {@code omit nulls} removes a key whose
 * value is null, and {@code omit empty} removes a key whose value is an empty string, list or
 * object.
 */
record Remove(PathTree tree, List<AnyDepth> patterns, Pairs which) implements Step {
  enum Pairs {
    ALL,
    NULLS,
    EMPTY;

    boolean take(Value value) {
      return switch (this) {
        case ALL -> true;
        case NULLS -> value.isNull();
        case EMPTY ->
            value.kind() == Kind.STRING
                ? Values.text(value, "omit").isEmpty()
                : Values.isContainer(value) && Values.entries(value).isEmpty();
      };
    }
  }

  static Step parseDrop(Cursor cursor) {
    return parse(cursor, Pairs.ALL);
  }

  static Step parseOmit(Cursor cursor) {
    return parse(
        cursor,
        cursor.choice("sort of value", List.of("nulls", "empty")).equals("nulls")
            ? Pairs.NULLS
            : Pairs.EMPTY);
  }

  private static Step parse(Cursor cursor, Pairs which) {
    int start = cursor.position();
    List<RecipePath> paths = cursor.paths(Cursor::pattern);
    for (RecipePath path : paths) {
      if (path.path().last() == FieldPath.Each.ELEMENT) {
        throw cursor.fault(
            start,
            path.path()
                + " names elements, but this step leaves out keys; for null elements there is box");
      }
    }
    return new Remove(
        PathTree.of(paths.stream().filter(path -> !path.path().isPattern()).toList()),
        paths.stream().filter(path -> path.path().isPattern()).map(RecipePath::anyDepth).toList(),
        which);
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    for (AnyDepth pattern : patterns) {
      row = pattern.remove(row, which::take);
    }
    return List.of(tree.goesOn() ? requireNonNull(prune(row, tree)) : row);
  }

  @Override
  public boolean removesItsPaths() {
    return which == Pairs.ALL;
  }

  @Override
  public Optional<FieldPath> destinationOf(FieldPath field) {
    return effectOn(field) == Effect.REMOVES ? Optional.empty() : Optional.of(field);
  }

  @Override
  public Effect effectOn(FieldPath field) {
    PathTree named = tree.follow(field.steps());
    boolean matches =
        (named != null && named.ends)
            || patterns.stream().anyMatch(search -> search.pattern().covers(field));
    return which == Pairs.ALL && matches ? Effect.REMOVES : Effect.LEAVES;
  }

  /**
   * Returns a value without the keys that this step removes, or null if the value itself is
   * removed. Removal works bottom-up, so if {@code omit empty} removes all of an object's keys, it
   * can then remove the now empty object too.
   */
  private @Nullable Value prune(Value value, @Nullable PathTree tree) {
    if (tree == null) {
      return value;
    }
    if (which == Pairs.ALL && !tree.ends) {
      tree.checkLeadsInto(value, "drop");
    }
    Value rest =
        tree.goesOn() && !(which == Pairs.ALL && tree.ends) ? pruneInside(value, tree) : value;
    return tree.ends && which.take(rest) ? null : rest;
  }

  private Value pruneInside(Value value, PathTree tree) {
    if (value.kind() == Kind.LIST && tree.elements != null) {
      return Values.editEach(value, element -> prune(element, tree.elements));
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
