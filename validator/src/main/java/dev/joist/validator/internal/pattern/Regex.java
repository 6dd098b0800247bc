package dev.joist.validator.internal.pattern;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression compiled to a nondeterministic finite automaton (NFA). Matching follows all
 * active states at once and never backtracks. It is safe to share between threads.
 *
 * <p>A lookaround is matched without backtracking too. One extra pass over the text precomputes
 * every position where the lookaround holds. For a lookahead, that pass runs the pattern in reverse
 * from the end of the text, so that it finds the positions where a match starts.
 */
public final class Regex {
  /**
   * The limit on the automaton's states. A counted repeat such as {@code a{50}} is expanded into
   * copies. Each character of text costs at most one step per state, so this limit also bounds
   * matching time.
   */
  private static final int MOST_STATES = 20_000;

  private static final int ACCEPT = 0;

  /**
   * A state of the automaton. A state with a test leads to {@code next} if the test holds. A state
   * without a test is a fork, which leads to both {@code next} and {@code other}.
   */
  private record State(@Nullable Node test, int next, int other) {}

  private final List<State> states = new ArrayList<>(List.of(new State(null, ACCEPT, ACCEPT)));
  private final IdentityHashMap<Node.Lookaround, Integer> lookaroundStarts =
      new IdentityHashMap<>();
  private final int start;
  private int nodesCompiled;

  private Regex(Node pattern) {
    start = compile(pattern, ACCEPT, /* forwards= */ true);
  }

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException if the pattern has a syntax error or a backreference, or is
   *     too large
   */
  public static Regex of(String pattern) {
    return new Regex(
        PatternParser.parse(pattern)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "it has a backreference, with which a pattern could hang a run")));
  }

  /**
   * Returns whether a text has valid pattern syntax, even if {@link #of} would refuse it for a
   * backreference or for its size.
   */
  public static boolean isPattern(String text) {
    try {
      Optional<Node> unused = PatternParser.parse(text);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Returns whether this pattern matches anywhere in the text. */
  public boolean isFoundIn(String text) {
    return !new Sweep(text, new IdentityHashMap<>())
        .run(start, /* forwards= */ true, /* firstOnly= */ true)
        .isEmpty();
  }

  /**
   * Adds the states that match a node and then continue at state {@code next}. Returns the index of
   * the state at which matching the node starts.
   */
  private int compile(Node node, int next, boolean forwards) {
    if (states.size() > MOST_STATES || ++nodesCompiled > 10 * MOST_STATES) {
      throw new IllegalArgumentException(
          "it is too large once its repeats are written out; for a length there is maxLength");
    }
    if (node instanceof Node.Sequence sequence) {
      List<Node> parts = sequence.parts();
      for (int i = 0; i < parts.size(); i++) {
        next = compile(parts.get(forwards ? parts.size() - 1 - i : i), next, forwards);
      }
      return next;
    }
    if (node instanceof Node.Choice choice) {
      int any = compile(choice.branches().get(0), next, forwards);
      for (Node branch : choice.branches().subList(1, choice.branches().size())) {
        any = add(new State(null, any, compile(branch, next, forwards)));
      }
      return any;
    }
    if (node instanceof Node.Repeat repeat) {
      return compileRepeat(repeat, next, forwards);
    }
    if (node instanceof Node.Lookaround look && !lookaroundStarts.containsKey(look)) {
      lookaroundStarts.put(look, compile(look.body(), ACCEPT, !look.ahead()));
    }
    return add(new State(node, next, next));
  }

  private int compileRepeat(Node.Repeat repeat, int next, boolean forwards) {
    int rest = next;
    if (repeat.most() == Node.Repeat.UNBOUNDED) {
      rest = add(new State(null, next, next));
      states.set(rest, new State(null, compile(repeat.body(), rest, forwards), next));
    } else {
      for (int count = repeat.least(); count < repeat.most(); count++) {
        rest = add(new State(null, compile(repeat.body(), rest, forwards), next));
      }
    }
    for (int count = 0; count < repeat.least(); count++) {
      rest = compile(repeat.body(), rest, forwards);
    }
    return rest;
  }

  private int add(State state) {
    states.add(state);
    return states.size() - 1;
  }

  /** One pass of the automaton over a text, which starts a new match at every position. */
  private final class Sweep {
    private final String text;
    private final IdentityHashMap<Node.Lookaround, BitSet> lookarounds;

    /**
     * For each state, the text position at which it was last reached, plus one. Zero means not
     * reached yet.
     */
    private final int[] reachedAt = new int[states.size()];

    private final int[] pending = new int[states.size()];
    private final State[] waiting = new State[states.size()];
    private int pendingCount;

    Sweep(String text, IdentityHashMap<Node.Lookaround, BitSet> lookarounds) {
      this.text = text;
      this.lookarounds = lookarounds;
    }

    /**
     * Returns the text positions at which a match ends. With {@code firstOnly}, stops at the first
     * such position.
     */
    BitSet run(int first, boolean forwards, boolean firstOnly) {
      BitSet ends = new BitSet();
      int at = forwards ? 0 : text.length();
      while (true) {
        reach(first, at);
        int waitingCount = followWithoutReading(at, ends);
        if (at == (forwards ? text.length() : 0) || (firstOnly && !ends.isEmpty())) {
          return ends;
        }
        int c = forwards ? text.codePointAt(at) : text.codePointBefore(at);
        at += forwards ? Character.charCount(c) : -Character.charCount(c);
        for (int i = 0; i < waitingCount; i++) {
          if (waiting[i].test() instanceof Node.Single single && single.takes().test(c)) {
            reach(waiting[i].next(), at);
          }
        }
      }
    }

    /**
     * Follows every transition that consumes no character. Puts the states that need a character
     * into {@code waiting}, and returns their number.
     */
    private int followWithoutReading(int at, BitSet ends) {
      int waitingCount = 0;
      while (pendingCount > 0) {
        int index = pending[--pendingCount];
        State state = states.get(index);
        if (index == ACCEPT) {
          ends.set(at);
        } else if (state.test() instanceof Node.Single) {
          waiting[waitingCount++] = state;
        } else if (holds(state.test(), at)) {
          reach(state.next(), at);
          reach(state.other(), at);
        }
      }
      return waitingCount;
    }

    private void reach(int state, int at) {
      if (reachedAt[state] != at + 1) {
        reachedAt[state] = at + 1;
        pending[pendingCount++] = state;
      }
    }

    private boolean holds(@Nullable Node test, int at) {
      if (!(test instanceof Node.Lookaround look)) {
        return !(test instanceof Node.Anchor anchor) || anchor.holds(text, at);
      }
      BitSet places = lookarounds.get(look);
      if (places == null) {
        places =
            new Sweep(text, lookarounds)
                .run(
                    requireNonNull(lookaroundStarts.get(look)),
                    !look.ahead(),
                    /* firstOnly= */ false);
        lookarounds.put(look, places);
      }
      return places.get(at) != look.negated();
    }
  }
}
