package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A trie of field paths, so that a recipe step such as {@code drop a.b, a.c} walks a row only once
 * however many paths it names. Each edge is one path step: an object key, {@code []} for every
 * element of a list, or {@code *} for every value of an object.
 */
final class PathTree {
  final Map<String, PathTree> keys = new LinkedHashMap<>();

  /** Whether a path ends here. */
  boolean ends;

  @Nullable PathTree elements;
  @Nullable PathTree mapValues;

  static PathTree of(List<RecipePath> paths) {
    PathTree root = new PathTree();
    // Add the paths that contain * last, because a * is also copied into the named keys that are
    // already in the tree. Given a.x and *.y, the node for "a" must end up with both x and y.
    paths.stream()
        .sorted(Comparator.comparing(path -> path.steps().contains(FieldPath.Each.MAP_VALUE)))
        .forEach(path -> root.add(path, 0));
    return root;
  }

  /** Returns the subtree for a key's value, or null if no path goes through that key. */
  @Nullable PathTree member(String key) {
    PathTree named = keys.get(key);
    return named != null ? named : mapValues;
  }

  /** Returns whether any path continues below this node. */
  boolean goesOn() {
    return !keys.isEmpty() || elements != null || mapValues != null;
  }

  /**
   * Returns the node that these path steps lead to, stopping early at a node where one of the
   * tree's paths ends. Returns null if the tree has no edge for one of the path steps.
   */
  @Nullable PathTree follow(List<FieldPath.Step> steps) {
    if (ends || steps.isEmpty()) {
      return this;
    }
    PathTree next =
        steps.get(0) instanceof FieldPath.Key key
            ? member(key.name())
            : steps.get(0) == FieldPath.Each.ELEMENT ? elements : mapValues;
    return next == null ? null : next.follow(steps.subList(1, steps.size()));
  }

  /**
   * Checks that the paths below this node can descend into a value. Throws {@link StepFailure} if
   * they expect an object and the value is a list, or the reverse. Ignoring the mismatch would make
   * {@code select} silently lose the value, and {@code drop} silently keep fields that it should
   * remove.
   */
  void checkLeadsInto(Value value, String step) {
    boolean intoObjects = !keys.isEmpty() || mapValues != null;
    if (value.kind() == Kind.LIST
        ? elements == null
        : value.kind() == Kind.OBJECT && !intoObjects) {
      throw new StepFailure(
          step
              + " meets "
              + value.kind().phrase()
              + " where its path goes into "
              + (intoObjects ? "an object" : "a list; wrap makes one"),
          value);
    }
  }

  private void add(RecipePath path, int index) {
    if (index == path.steps().size()) {
      ends = true;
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
