package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Several paths as one tree, so that a step walks a row once however many it names. */
final class PathTree {
  final Map<String, PathTree> keys = new LinkedHashMap<>();

  /** The paths that end here. */
  final List<RecipePath> ends = new ArrayList<>();

  @Nullable PathTree elements;
  @Nullable PathTree mapValues;

  static PathTree of(List<RecipePath> paths) {
    PathTree root = new PathTree();
    // A key that is named takes what * has too, so those paths go in last.
    paths.stream()
        .sorted(Comparator.comparing(path -> path.steps().contains(FieldPath.Each.MAP_VALUE)))
        .forEach(path -> root.add(path, 0));
    return root;
  }

  /** Returns the part of the tree for a key's value, or null. */
  @Nullable PathTree member(String key) {
    PathTree named = keys.get(key);
    return named != null ? named : mapValues;
  }

  /** Notes that the paths that end here match; returns whether there are any. */
  boolean reach(Context context) {
    for (int i = 0; i < ends.size(); i++) {
      context.noteUsed(ends.get(i));
    }
    return !ends.isEmpty();
  }

  private void add(RecipePath path, int index) {
    if (index == path.steps().size()) {
      ends.add(path);
    } else if (path.steps().get(index) instanceof FieldPath.Key key) {
      keys.computeIfAbsent(key.name(), name -> new PathTree()).add(path, index + 1);
    } else if (path.steps().get(index) == FieldPath.Each.ELEMENT) {
      elements = elements == null ? new PathTree() : elements;
      elements.add(path, index + 1);
    } else {
      mapValues = mapValues == null ? new PathTree() : mapValues;
      mapValues.add(path, index + 1);
      keys.values().forEach(named -> named.add(path, index + 1));
    }
  }
}
