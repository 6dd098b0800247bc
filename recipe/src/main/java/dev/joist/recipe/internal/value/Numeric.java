package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.NumberText;
import dev.joist.shaded.tools.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An exact JSON number. A number from the input keeps its spelling, such as {@code 1.50}.
 * Arithmetic is limited to numbers of about 1,000 digits. A longer number can still be copied to
 * the output, but {@link #exact} throws for it.
 */
public final class Numeric implements Value {
  private static final Pattern LOOSE =
      Pattern.compile("[-+]?((?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)");

  private final @Nullable String spelling;
  private final @Nullable BigDecimal exact;
  private final boolean fractional;

  private Numeric(@Nullable String spelling, @Nullable BigDecimal exact, boolean fractional) {
    this.spelling = spelling;
    this.exact = exact;
    this.fractional = fractional;
  }

  public static Numeric of(long value) {
    return new Numeric(null, BigDecimal.valueOf(value), false);
  }

  /**
   * Returns a computed number, which is written with a decimal point if {@code fractional} is true.
   * Throws {@link StepFailure} if the number would be longer than about 1,000 digits.
   */
  public static Numeric of(BigDecimal value, boolean fractional) {
    if (Math.max(0, value.precision() - value.scale()) + Math.max(1, value.scale()) + "-0.".length()
        > Limits.NUMBER_LENGTH) {
      throw new StepFailure("a result has over 1,000 digits");
    }
    return new Numeric(null, value, fractional);
  }

  /** Returns a double as the shortest decimal that reads back as the same double. */
  public static Numeric of(double value) {
    if (!Double.isFinite(value)) {
      throw new StepFailure("a result is too large for a double");
    }
    return written(NumberOutput.toString(value, true));
  }

  /** Parses a JSON number literal, such as {@code 1.50}, and keeps its spelling. */
  public static Numeric written(String literal) {
    NumberText number = new NumberText().read(literal);
    boolean workable =
        number.isFinite() && number.integerDigits() + number.scale() <= Limits.NUMBER_LENGTH;
    return new Numeric(literal, workable ? number.toDecimal() : null, !number.isIntegerLiteral());
  }

  /**
   * Returns the number in a string, or empty if the string is not a number. Unlike JSON, this
   * accepts forms such as {@code +1}, {@code 007}, {@code .5} and {@code 5.}.
   */
  public static Optional<Numeric> inText(String text) {
    Matcher number = LOOSE.matcher(text);
    return text.length() < Limits.NUMBER_LENGTH && number.matches()
        ? Optional.of(written((text.startsWith("-") ? "-" : "") + asJson(number.group(1))))
        : Optional.empty();
  }

  /**
   * Respells an unsigned number as valid JSON: {@code 007} becomes {@code 7}, and {@code .5}
   * becomes {@code 0.5}.
   */
  public static String asJson(String digits) {
    int first = 0;
    while (first + 1 < digits.length()
        && digits.charAt(first) == '0'
        && Character.isDigit(digits.charAt(first + 1))) {
      first++;
    }
    int point = digits.indexOf('.');
    boolean bare =
        point >= 0
            && (point + 1 == digits.length() || !Character.isDigit(digits.charAt(point + 1)));
    return (point == 0 ? "0" : "") + (bare ? digits.replace(".", ".0") : digits).substring(first);
  }

  @Override
  public Kind kind() {
    return Kind.NUMBER;
  }

  public BigDecimal exact() {
    if (exact == null) {
      throw new StepFailure("a number is not finite, or has over 1,000 digits when written out");
    }
    return exact;
  }

  public boolean isFractional() {
    return fractional;
  }

  /** Returns the same number, written with a point or an exponent. */
  public Numeric asFractional() {
    return fractional ? this : of(exact(), /* fractional= */ true);
  }

  /** Returns this number as a long, or empty if it is not whole or does not fit in 64 bits. */
  public OptionalLong toLong() {
    try {
      return exact == null ? OptionalLong.empty() : OptionalLong.of(exact.longValueExact());
    } catch (ArithmeticException notALong) {
      return OptionalLong.empty();
    }
  }

  /** Returns this number as a JSON literal. */
  @Override
  public String toString() {
    if (spelling != null) {
      return spelling;
    }
    return (fractional ? exact().setScale(Math.max(1, exact().scale())) : exact().setScale(0))
        .toPlainString();
  }
}
