package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.value.ListValue;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import dev.joist.shaded.org.apache.commons.codec.digest.DigestUtils;
import dev.joist.shaded.org.apache.commons.lang3.StringUtils;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recipe functions for strings. Positions and lengths count code points. */
final class TextFunctions {
  /**
   * The most characters that one {@code replace} may add to a string, about 16 million. Without a
   * limit, a few recipe steps that each call {@code replace} could fill any heap.
   */
  private static final long MOST_ADDED = 16 << 20;

  private TextFunctions() {}

  static Expression onText(Call call, UnaryOperator<String> change) {
    return Expression.of(
        call.scalar(), value -> new Value.Text(change.apply(Values.text(value, call.name))));
  }

  /**
   * Compiles {@code split(text, separator)}. An empty separator splits the text into single code
   * points.
   */
  static Expression split(Call call) {
    return Expression.of(
        call.scalar(),
        call.scalar(),
        (value, separator) -> {
          String text = Values.text(value, call.name);
          String between = Values.text(separator, call.name);
          if (between.isEmpty() && !text.isEmpty()) {
            return new ListValue(
                text.codePoints()
                    .<Value>mapToObj(c -> new Value.Text(Character.toString(c)))
                    .toList());
          }
          return new ListValue(
              Stream.of(Pattern.compile(between, Pattern.LITERAL).split(text, -1))
                  .<Value>map(Value.Text::new)
                  .toList());
        });
  }

  /**
   * Compiles {@code substring(text, start[, length])}. The start counts from 1, or back from -1 for
   * the last character. Any part of the range outside the string is ignored.
   */
  static Expression substring(Call call) {
    return Expression.of(
        call.scalar(),
        call.scalar(),
        call.hasMore() ? call.scalar() : Expression.constant(Numeric.of(Long.MAX_VALUE)),
        (value, start, length) -> {
          String text = Values.text(value, call.name);
          long size = text.codePointCount(0, text.length());
          long position =
              Math.max(
                  Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, Values.integer(start, call.name)));
          long count = Math.min(2L * Integer.MAX_VALUE, Values.integer(length, call.name));
          if (count < 0) {
            throw new StepFailure("substring needs a length that is not negative", length);
          }
          long from = position < 0 ? size + position : position - 1;
          return new Value.Text(
              text.substring(offset(text, from, size), offset(text, from + count, size)));
        });
  }

  static Expression replace(Call call) {
    return Expression.of(
        call.scalar(),
        call.scalar(),
        call.scalar(),
        (value, search, replacement) -> {
          String text = Values.text(value, call.name);
          String old = Values.text(search, call.name);
          String next = Values.text(replacement, call.name);
          if (next.length() > old.length()
              && (long) StringUtils.countMatches(text, old) * (next.length() - old.length())
                  > MOST_ADDED) {
            throw new StepFailure(
                "replace would add over 16 million characters to a string", value);
          }
          return new Value.Text(old.isEmpty() ? text : text.replace(old, next));
        });
  }

  static Expression sha256(Call call) {
    return onText(call, DigestUtils::sha256Hex);
  }

  private static int offset(String text, long index, long size) {
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(size, index)));
  }
}
