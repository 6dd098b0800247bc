package dev.joist.validator.internal.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.shaded.org.jcodings.CodeRange;
import dev.joist.shaded.org.jcodings.IntHolder;
import dev.joist.shaded.org.jcodings.exception.CharacterPropertyException;
import dev.joist.shaded.org.jcodings.specific.UTF8Encoding;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * The sets of code points that a regular expression can name, such as {@code \d} or {@code [a-z]}.
 */
final class CharacterClasses {
  static final IntPredicate DIGIT = range('0', '9');
  static final IntPredicate WORD = DIGIT.or(range('a', 'z')).or(range('A', 'Z')).or(c -> c == '_');
  static final IntPredicate LINE_BREAK = c -> c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
  static final IntPredicate SPACE =
      range('\t', '\r')
          .or(LINE_BREAK)
          .or(c -> c == 0xFEFF || Character.getType(c) == Character.SPACE_SEPARATOR);

  private CharacterClasses() {}

  static IntPredicate range(int first, int last) {
    return c -> c >= first && c <= last;
  }

  static IntPredicate anyOf(List<IntPredicate> parts) {
    IntPredicate[] all = parts.toArray(new IntPredicate[0]);
    return c -> {
      for (IntPredicate part : all) {
        if (part.test(c)) {
          return true;
        }
      }
      return false;
    };
  }

  static IntPredicate inAnyCase(IntPredicate set) {
    return c ->
        set.test(c)
            || set.test(Character.toUpperCase(c))
            || set.test(Character.toLowerCase(Character.toUpperCase(c)));
  }

  /** Returns an equivalent predicate that looks ASCII characters up in a precomputed table. */
  static IntPredicate quick(IntPredicate set) {
    boolean[] ascii = new boolean[128];
    for (int c = 0; c < ascii.length; c++) {
      ascii[c] = set.test(c);
    }
    return c -> c < ascii.length ? ascii[c] : set.test(c);
  }

  /**
   * Returns the code points that have a Unicode property, such as {@code Letter} or {@code
   * sc=Greek}; empty if the name is unknown. The tables come from JCodings, so results do not
   * depend on the JDK's Unicode version.
   */
  static Optional<IntPredicate> property(String name) {
    byte[] value = name.replaceFirst("^(gc|General_Category|sc|Script)=", "").getBytes(UTF_8);
    try {
      int[] ranges =
          UTF8Encoding.INSTANCE.ctypeCodeRange(
              UTF8Encoding.INSTANCE.propertyNameToCType(value, 0, value.length), new IntHolder());
      return Optional.of(c -> CodeRange.isInCodeRange(ranges, c));
    } catch (CharacterPropertyException unknown) {
      return Optional.empty();
    }
  }

  /**
   * Returns a POSIX class such as {@code [:alpha:]}, which holds only ASCII characters; empty if
   * the name is unknown.
   */
  static Optional<IntPredicate> posix(String name) {
    return (name.equals("punct")
            ? Optional.of(range('!', '~').and(c -> !Character.isLetterOrDigit(c)))
            : property(name))
        .map(range(0, 127)::and);
  }
}
