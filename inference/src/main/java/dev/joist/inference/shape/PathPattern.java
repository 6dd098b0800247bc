package dev.joist.inference.shape;

import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Matches field paths against a pattern such as {@code **.id}, where {@code **} stands for any
 * number of steps. A step is a key, a list's elements or a map's values.
 *
 * <p>The pattern runs as a nondeterministic automaton that consumes one step of the path at a time,
 * so it never backtracks. Its <em>state</em> is a bit set, in which bit n means that the path so
 * far matches the first n steps of the pattern.
 *
 * <p>A pattern may omit {@code []}: {@code **.items.id} matches {@code items[].id}. A {@code *}
 * matches any key.
 */
public record PathPattern(List<FieldPath.Step> steps) implements Serializable {
  public static final int MOST_STEPS = Long.SIZE - 2;

  /** Returns the pattern for a path. A path that ends in {@code **} matches every key below. */
  public static PathPattern of(FieldPath path) {
    List<FieldPath.Step> steps = path.steps();
    if (steps.size() > MOST_STEPS) {
      throw new JoistException("a path with ** has at most " + MOST_STEPS + " steps");
    }
    return new PathPattern(
        steps.get(steps.size() - 1) == FieldPath.Each.ANY_DEPTH ? path.mapValue().steps() : steps);
  }

  /** Returns the initial state, for the root of a record. */
  public long start() {
    return skippingAnyDepth(1);
  }

  /**
   * Returns the state after one more step of the path. Returns 0 if neither the longer path nor any
   * path below it can match.
   */
  public long after(long state, FieldPath.Step step) {
    long next = 0;
    for (int i = 0; i < steps.size(); i++) {
      long bit = state & (1L << i);
      FieldPath.Step wanted = steps.get(i);
      if (wanted.equals(step)
          || (wanted == FieldPath.Each.MAP_VALUE && step instanceof FieldPath.Key)) {
        next |= bit << 1;
      } else if (wanted == FieldPath.Each.ANY_DEPTH || step == FieldPath.Each.ELEMENT) {
        next |= bit;
      }
    }
    return skippingAnyDepth(next);
  }

  public boolean isMatch(long state) {
    return state >>> steps.size() != 0;
  }

  /** Returns whether the pattern matches the path or one of its ancestors. */
  public boolean covers(FieldPath path) {
    long state = start();
    for (int i = 0; i < path.steps().size() && !isMatch(state); i++) {
      state = after(state, path.steps().get(i));
    }
    return isMatch(state);
  }

  /**
   * Returns whether some path might match both patterns. False means that no path does, but true
   * can be a false positive. Neither pattern may contain {@code *}.
   */
  public boolean mayOverlap(PathPattern other) {
    List<FieldPath.Step> own = withoutElements();
    List<FieldPath.Step> theirs = other.withoutElements();
    boolean startAlike = agreeUpToAnyDepth(own, theirs);
    Collections.reverse(own);
    Collections.reverse(theirs);
    return startAlike && agreeUpToAnyDepth(own, theirs);
  }

  private List<FieldPath.Step> withoutElements() {
    List<FieldPath.Step> rest = new ArrayList<>(steps);
    rest.removeIf(step -> step == FieldPath.Each.ELEMENT);
    return rest;
  }

  private static boolean agreeUpToAnyDepth(
      List<FieldPath.Step> first, List<FieldPath.Step> second) {
    int length =
        Math.min(first.indexOf(FieldPath.Each.ANY_DEPTH), second.indexOf(FieldPath.Each.ANY_DEPTH));
    return first.subList(0, length).equals(second.subList(0, length));
  }

  private long skippingAnyDepth(long state) {
    for (int i = 0; i < steps.size(); i++) {
      state |= steps.get(i) == FieldPath.Each.ANY_DEPTH ? (state & (1L << i)) << 1 : 0;
    }
    return state;
  }
}
