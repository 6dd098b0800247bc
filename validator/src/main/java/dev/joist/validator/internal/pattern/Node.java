package dev.joist.validator.internal.pattern;

import java.util.List;
import java.util.function.IntPredicate;

/**
 * A node in the syntax tree of a regular expression. Capture groups and lazy quantifiers are not
 * recorded, since they do not change whether a pattern matches.
 */
sealed interface Node {
  /** Matches one code point from a set. */
  record Single(IntPredicate takes) implements Node {}

  record Sequence(List<Node> parts) implements Node {}

  record Choice(List<Node> branches) implements Node {}

  record Repeat(Node body, int least, int most) implements Node {
    static final int UNBOUNDED = Integer.MAX_VALUE;
  }

  record Lookaround(Node body, boolean ahead, boolean negated) implements Node {}

  /** A zero-width assertion, such as {@code ^} or {@code \b}. */
  enum Anchor implements Node {
    START,
    END,
    LINE_START,
    LINE_END,
    WORD_BOUNDARY,
    NO_WORD_BOUNDARY;

    boolean holds(String text, int at) {
      return switch (this) {
        case START -> at == 0;
        case END -> at == text.length();
        case LINE_START -> at == 0 || CharacterClasses.LINE_BREAK.test(text.charAt(at - 1));
        case LINE_END -> at == text.length() || CharacterClasses.LINE_BREAK.test(text.charAt(at));
        case WORD_BOUNDARY -> isWord(text, at - 1) != isWord(text, at);
        case NO_WORD_BOUNDARY -> isWord(text, at - 1) == isWord(text, at);
      };
    }

    private static boolean isWord(String text, int at) {
      return at >= 0 && at < text.length() && CharacterClasses.WORD.test(text.charAt(at));
    }
  }
}
