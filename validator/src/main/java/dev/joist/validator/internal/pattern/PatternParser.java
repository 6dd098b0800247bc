package dev.joist.validator.internal.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a regular expression in ECMA-262 syntax. It also accepts some syntax that ECMA-262 forbids
 * but that schemas written for Python and Go often use: needless escapes, {@code (?i)}, {@code
 * (?P<name>)}, {@code \A}, {@code \z}, {@code \pL}, {@code \x{...}}, {@code \Q...\E} and POSIX
 * classes.
 */
final class PatternParser {
  private static final int DEEPEST = 200;
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{0,9}))?}");
  private static final Pattern LOOKAROUND = Pattern.compile("\\(\\?(<?)([=!])");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?([imsU]*)(?:-([imsU]+))?([:)])");
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?P?<[\\p{L}\\p{N}_$]+>|(?!\\?))");
  private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)");
  private static final Pattern POSIX = Pattern.compile("\\[:(\\^?)([a-z]+):]");
  private static final Pattern PROPERTY =
      Pattern.compile("\\\\([pP])(?:\\{(\\^?)([^}]+)}|([A-Z]))");
  private static final Pattern SURROGATES =
      Pattern.compile("\\\\u([dD][89abAB]\\p{XDigit}{2})\\\\u([dD][c-fC-F]\\p{XDigit}{2})");
  private static final Pattern HEX =
      Pattern.compile("\\\\(?:[ux]\\{0*(\\p{XDigit}{1,6})}|u(\\p{XDigit}{4})|x(\\p{XDigit}{2}))");
  private static final Pattern OCTAL = Pattern.compile("\\\\(0[0-7]{0,2}|[1-3][0-7]{2})");
  private static final Pattern NO_END_OF_RANGE = Pattern.compile("]|\\\\[dDwWsSpP]|\\z");
  private static final Pattern CONTROL = Pattern.compile("\\\\c([A-Za-z])");
  private static final Map<String, Node.Anchor> ESCAPED_ANCHORS =
      Map.of(
          "\\b",
          Node.Anchor.WORD_BOUNDARY,
          "\\B",
          Node.Anchor.NO_WORD_BOUNDARY,
          "\\A",
          Node.Anchor.START,
          "\\z",
          Node.Anchor.END);

  private final String pattern;
  private final Matcher lastMatch;
  private int at;
  private int depth;
  private String flags = "";
  private boolean hasBackreference;

  private PatternParser(String pattern) {
    this.pattern = pattern;
    lastMatch = COUNT.matcher(pattern);
  }

  /**
   * Returns the pattern's syntax tree, or empty if the pattern has a backreference.
   *
   * @throws IllegalArgumentException if the pattern has a syntax error
   */
  static Optional<Node> parse(String pattern) {
    PatternParser parser = new PatternParser(pattern);
    Node whole = parser.choice();
    require(parser.at == pattern.length(), "a ) closes nothing");
    return parser.hasBackreference ? Optional.empty() : Optional.of(whole);
  }

  private Node choice() {
    List<Node> branches = new ArrayList<>();
    do {
      List<Node> parts = new ArrayList<>();
      while (at < pattern.length() && !isNext("|") && !isNext(")")) {
        addTerm(parts);
      }
      branches.add(new Node.Sequence(parts));
    } while (take("|"));
    return new Node.Choice(branches);
  }

  private void addTerm(List<Node> parts) {
    int before = parts.size();
    if (take(QUOTED)) {
      lastMatch.group(1).codePoints().forEach(c -> parts.add(single(only(c))));
    } else if (take(FLAGS)) {
      String outer = flags;
      flags =
          (flags + lastMatch.group(1))
              .replaceAll("[ " + Objects.toString(lastMatch.group(2), "") + "]", "");
      if (lastMatch.group(3).equals(":")) {
        parts.add(restOfGroup());
        flags = outer;
      }
    } else {
      parts.add(atom());
    }
    if (parts.size() > before) {
      parts.add(repeated(parts.remove(parts.size() - 1)));
    }
  }

  private Node repeated(Node body) {
    Node.Repeat repeat;
    if (take(COUNT)) {
      int least = Integer.parseInt(lastMatch.group(1));
      int most =
          lastMatch.group(2) == null
              ? least
              : lastMatch.group(3).isEmpty()
                  ? Node.Repeat.UNBOUNDED
                  : Integer.parseInt(lastMatch.group(3));
      require(least <= most, "a repeat's bounds are out of order");
      repeat = new Node.Repeat(body, least, most);
    } else if (take("*") || take("+")) {
      repeat = new Node.Repeat(body, pattern.charAt(at - 1) == '+' ? 1 : 0, Node.Repeat.UNBOUNDED);
    } else if (take("?")) {
      repeat = new Node.Repeat(body, 0, 1);
    } else {
      return body;
    }
    at += isNext("?") ? 1 : 0;
    return repeat;
  }

  private Node atom() {
    require("*+?".indexOf(pattern.charAt(at)) < 0 && !take(COUNT), "a repeat follows nothing");
    if (take(LOOKAROUND)) {
      boolean ahead = lastMatch.group(1).isEmpty();
      boolean negated = lastMatch.group(2).equals("!");
      return new Node.Lookaround(restOfGroup(), ahead, negated);
    }
    if (take(GROUP)) {
      return restOfGroup();
    }
    require(!isNext("("), "a group is of an unknown kind");
    if (take("^")) {
      return flags.contains("m") ? Node.Anchor.LINE_START : Node.Anchor.START;
    }
    if (take("$")) {
      return flags.contains("m") ? Node.Anchor.LINE_END : Node.Anchor.END;
    }
    for (Map.Entry<String, Node.Anchor> anchor : ESCAPED_ANCHORS.entrySet()) {
      if (take(anchor.getKey())) {
        return anchor.getValue();
      }
    }
    if (take(".")) {
      return single(flags.contains("s") ? c -> true : CharacterClasses.LINE_BREAK.negate());
    }
    return single(take("[") ? restOfClass() : namedClass().orElseGet(() -> only(character())));
  }

  private Node restOfGroup() {
    require(++depth <= DEEPEST, "its groups nest too deeply");
    String outer = flags;
    Node body = choice();
    require(take(")"), "a ( is not closed");
    flags = outer;
    depth--;
    return body;
  }

  private IntPredicate restOfClass() {
    boolean negated = take("^");
    List<IntPredicate> parts = new ArrayList<>();
    while (!take("]")) {
      require(at < pattern.length(), "a [ is not closed");
      parts.add(posixClass().or(this::namedClass).orElseGet(this::range));
    }
    return negated ? CharacterClasses.anyOf(parts).negate() : CharacterClasses.anyOf(parts);
  }

  /**
   * Parses one character, or a range such as {@code a-z}, inside brackets. A hyphen is literal if
   * it is next to a bracket, as in {@code [a-]}, or next to a character class, as in {@code
   * [a-\d]}.
   */
  private IntPredicate range() {
    int first = character();
    boolean spans =
        isNext("-")
            && !lastMatch.usePattern(NO_END_OF_RANGE).region(at + 1, pattern.length()).lookingAt();
    if (!spans) {
      return only(first);
    }
    at++;
    int end = character();
    require(first <= end, "a range is out of order");
    return cased(CharacterClasses.range(first, end));
  }

  private Optional<IntPredicate> posixClass() {
    if (!take(POSIX)) {
      return Optional.empty();
    }
    return Optional.of(
        known(CharacterClasses.posix(lastMatch.group(2)), !lastMatch.group(1).isEmpty()));
  }

  private Optional<IntPredicate> namedClass() {
    if (take(PROPERTY)) {
      boolean negated = lastMatch.group(1).equals("P") != "^".equals(lastMatch.group(2));
      return Optional.of(
          known(
              CharacterClasses.property(lastMatch.group(lastMatch.group(3) != null ? 3 : 4)),
              negated));
    }
    int index =
        isNext("\\") && at + 1 < pattern.length() ? "dDwWsS".indexOf(pattern.charAt(at + 1)) : -1;
    if (index < 0) {
      return Optional.empty();
    }
    at += 2;
    IntPredicate set =
        List.of(CharacterClasses.DIGIT, CharacterClasses.WORD, CharacterClasses.SPACE)
            .get(index / 2);
    return Optional.of(index % 2 == 0 ? set : set.negate());
  }

  private IntPredicate known(Optional<IntPredicate> set, boolean negated) {
    require(set.isPresent(), lastMatch.group() + " is not a known class of characters");
    return negated ? cased(set.orElseThrow()).negate() : cased(set.orElseThrow());
  }

  private int character() {
    if (take(SURROGATES)) {
      return Character.toCodePoint(
          (char) Integer.parseInt(lastMatch.group(1), 16),
          (char) Integer.parseInt(lastMatch.group(2), 16));
    }
    if (take(HEX)) {
      return Integer.parseInt(
          lastMatch.group(lastMatch.group(1) != null ? 1 : lastMatch.group(2) != null ? 2 : 3), 16);
    }
    if (take(OCTAL)) {
      return Integer.parseInt(lastMatch.group(1), 8);
    }
    if (take(CONTROL)) {
      return lastMatch.group(1).charAt(0) % ' ';
    }
    boolean escaped = take("\\");
    require(at < pattern.length(), "it ends in a backslash");
    int c = pattern.codePointAt(at);
    at += Character.charCount(c);
    if (!escaped || c == '_' || !CharacterClasses.WORD.test(c)) {
      return c;
    }
    if (c == 'k' || CharacterClasses.DIGIT.test(c)) {
      // Parsing goes on after a backreference, because Regex.isPattern needs to know whether the
      // rest of the syntax is valid.
      hasBackreference = true;
      return c;
    }
    int named = "abtnvfr".indexOf(c);
    require(named >= 0, "\\" + (char) c + " is not an escape");
    // The escapes a, b, t, n, v, f and r stand for the consecutive ASCII codes 0x07 to 0x0D.
    return 0x07 + named;
  }

  private IntPredicate only(int c) {
    return cased(CharacterClasses.range(c, c));
  }

  private IntPredicate cased(IntPredicate set) {
    return flags.contains("i") ? CharacterClasses.inAnyCase(set) : set;
  }

  private static Node single(IntPredicate set) {
    return new Node.Single(CharacterClasses.quick(set));
  }

  private boolean isNext(String text) {
    return pattern.startsWith(text, at);
  }

  private boolean take(String text) {
    boolean found = isNext(text);
    at += found ? text.length() : 0;
    return found;
  }

  private boolean take(Pattern syntax) {
    boolean found = lastMatch.usePattern(syntax).region(at, pattern.length()).lookingAt();
    at = found ? lastMatch.end() : at;
    return found;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
