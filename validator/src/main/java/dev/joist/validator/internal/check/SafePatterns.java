package dev.joist.validator.internal.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs a contract's patterns on RE2, which takes time in step with the text and never recurses on
 * it.
 */
public final class SafePatterns {
  /** RE2 writes out each counted repeat, and recurses on the result. */
  private static final long MOST_STEPS = 5_000;

  /** What {@code \s} means in JSON Schema's dialect. In RE2 it is ASCII only. */
  private static final String SPACES = "\\t-\\r\\p{Z}\\x{FEFF}";

  private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,9}),?(\\d{0,9})}");
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\u(?:\\{(\\p{XDigit}{1,6})}|(\\p{XDigit}{4}))");

  private SafePatterns() {}

  /** Returns why a pattern cannot be used, if it cannot. */
  public static Optional<String> faultOf(String pattern) {
    try {
      Predicate<String> unused = compile(pattern);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of("the pattern cannot be used: " + e.getMessage());
    }
  }

  /** Returns the test for whether a pattern matches anywhere in a text. */
  static Predicate<String> compile(String pattern) {
    if (steps(pattern) > MOST_STEPS) {
      throw new IllegalArgumentException("it is too large once its repeats are written out");
    }
    // A lookahead at the very start is a second test of the same text.
    int end =
        pattern.startsWith("^(?=") || pattern.startsWith("^(?!")
            ? endOfOnlyBranchsFirstGroup(pattern)
            : -1;
    if (end >= 0) {
      Predicate<String> ahead = compile("^(?:" + pattern.substring("^(?=".length(), end) + ")");
      return (pattern.startsWith("^(?=") ? ahead : ahead.negate())
          .and(compile("^" + pattern.substring(end + 1)));
    }
    try {
      com.google.re2j.Pattern compiled = com.google.re2j.Pattern.compile(translate(pattern));
      return text -> compiled.matcher(text).find();
    } catch (com.google.re2j.PatternSyntaxException e) {
      String limits =
          "; so that none can hang a run, a pattern has no repeat over 1,000, no backreference, and a lookahead only at its start";
      throw new IllegalArgumentException(e.getDescription() + limits, e);
    }
  }

  /**
   * Returns where a pattern's first group closes; -1 if it does not, or the pattern has branches.
   */
  private static int endOfOnlyBranchsFirstGroup(String pattern) {
    int end = -1;
    int depth = 0;
    boolean inClass = false;
    for (int at = 0; at < pattern.length(); at += pattern.charAt(at) == '\\' ? 2 : 1) {
      char c = inClass ? ' ' : pattern.charAt(at);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (depth == 0 && c == '|') {
        return -1;
      }
      end = end < 0 && depth == 0 && c == ')' ? at : end;
      inClass = c == '[' || (inClass && pattern.charAt(at) != ']');
    }
    return end;
  }

  private static String translate(String pattern) {
    StringBuilder out = new StringBuilder();
    Matcher unicode = UNICODE_ESCAPE.matcher(pattern);
    boolean inClass = false;
    for (int at = 0; at < pattern.length(); ) {
      char c = pattern.charAt(at);
      int end = c == '\\' ? Math.min(at + 2, pattern.length()) : at + 1;
      if (unicode.region(at, pattern.length()).lookingAt()) {
        out.append("\\x{").append(unicode.group(unicode.group(1) != null ? 1 : 2)).append('}');
        end = unicode.end();
      } else if (pattern.startsWith("\\s", at)) {
        out.append(inClass ? SPACES : "[" + SPACES + "]");
      } else if (pattern.startsWith("\\S", at) && !inClass) {
        out.append("[^" + SPACES + "]");
      } else {
        out.append(pattern, at, end);
      }
      inClass = c == '[' || (inClass && c != ']');
      at = end;
    }
    return out.toString();
  }

  /** Returns roughly how long a pattern is with its counted repeats written out. */
  private static long steps(String pattern) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    Matcher repeat = REPEAT.matcher(pattern);
    long steps = 0;
    long lastPart = 1;
    boolean inClass = false;
    for (int at = 0;
        at < pattern.length() && steps <= MOST_STEPS;
        at += pattern.charAt(at) == '\\' ? 2 : 1) {
      char c = pattern.charAt(at);
      if (!inClass && repeat.region(at, pattern.length()).lookingAt()) {
        steps += lastPart * Long.parseLong(repeat.group(repeat.group(2).isEmpty() ? 1 : 2));
      } else if (!inClass) {
        if (c == '(') {
          groupStarts.push(steps);
        }
        lastPart = c == ')' && !groupStarts.isEmpty() ? steps - groupStarts.pop() : 1;
        steps++;
      }
      inClass = c == '[' || (inClass && c != ']');
    }
    return steps;
  }
}
