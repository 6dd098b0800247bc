package dev.joist.inference;

import java.io.Serializable;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Names a field: {@code customer.address.city}, {@code items[].price}, or {@code scores.*} for a
 * map's values. {@link #parse(String)} reads the text that {@link #toString} prints.
 *
 * @param steps the keys, list elements or wildcards that lead from the record down to the field
 */
public record FieldPath(List<Step> steps) implements Comparable<FieldPath>, Serializable {
  /** The empty path: a whole record or file. */
  public static final FieldPath ROOT = new FieldPath(List.of());

  /** One step of a path: a key, a list's elements, or a wildcard. */
  public sealed interface Step extends Serializable {}

  /** The value of one key. */
  public record Key(String name) implements Step {}

  /**
   * A step that stands for many values: a list's elements, a map's values, or anything at any
   * depth.
   */
  public enum Each implements Step {
    ELEMENT,
    MAP_VALUE,
    /**
     * Any number of steps, even none: {@code **}. This step occurs only in paths that a user writes
     * in an option or in a recipe (a script that transforms records).
     */
    ANY_DEPTH
  }

  /** Copies the steps. */
  public FieldPath {
    steps = List.copyOf(steps);
  }

  /**
   * Reads a path from its printed form.
   *
   * @throws JoistException if the text is not a path
   */
  public static FieldPath parse(String text) {
    return PathSyntax.parse(text);
  }

  /**
   * Reads the longest path that starts at a position of a longer text, and moves the position to
   * where reading stopped.
   *
   * @param wildcards whether the path may contain {@code **}, or start with {@code *}
   * @return empty if no path starts there, or if the path is incomplete, such as {@code a.}
   */
  public static Optional<FieldPath> parse(String text, ParsePosition position, boolean wildcards) {
    PathSyntax syntax = new PathSyntax(text, position.getIndex());
    Optional<FieldPath> path = syntax.read(wildcards);
    position.setIndex(syntax.position());
    return path;
  }

  /** Returns the path one step further down. */
  public FieldPath then(Step step) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(step);
    return new FieldPath(longer);
  }

  /** Returns the path of a key of the object at this path. */
  public FieldPath key(String name) {
    return then(new Key(name));
  }

  /** Returns the path of the elements of the list at this path. */
  public FieldPath element() {
    return then(Each.ELEMENT);
  }

  /** Returns the path of the values of the map at this path. */
  public FieldPath mapValue() {
    return then(Each.MAP_VALUE);
  }

  /**
   * Returns the path of the enclosing field, or the empty path for a top-level field. This path
   * must not be empty.
   */
  public FieldPath parent() {
    return new FieldPath(steps.subList(0, steps.size() - 1));
  }

  /** Returns the step from {@link #parent} to this field. This path must not be empty. */
  public Step last() {
    return steps.get(steps.size() - 1);
  }

  /** Returns whether this is the empty path. */
  public boolean isRoot() {
    return steps.isEmpty();
  }

  /** Returns whether this path contains {@code **}, and so stands for many paths. */
  public boolean isPattern() {
    return steps.contains(Each.ANY_DEPTH);
  }

  /** Returns whether this path is {@code prefix} or lies below it. */
  public boolean startsWith(FieldPath prefix) {
    int length = prefix.steps.size();
    return length <= steps.size() && steps.subList(0, length).equals(prefix.steps);
  }

  /**
   * Returns the paths of the enclosing fields, the outermost first: {@code a} and {@code a.b} for
   * {@code a.b.c}.
   */
  public List<FieldPath> ancestors() {
    return IntStream.range(1, steps.size())
        .mapToObj(length -> new FieldPath(steps.subList(0, length)))
        .toList();
  }

  /**
   * Orders paths by their printed form. The ordering also defends against hash flooding: a {@code
   * HashMap} stays fast with colliding keys only if they are comparable.
   */
  @Override
  public int compareTo(FieldPath other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return PathSyntax.print(this);
  }
}
