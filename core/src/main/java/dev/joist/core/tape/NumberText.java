package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.shaded.tools.jackson.core.io.NumberInput;
import dev.joist.shaded.tools.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * Parses a JSON number exactly from its bytes, and reports which numeric types can hold it. Call
 * {@code read}, then ask about the number just read. One instance is reused for many numbers, and
 * reading a typical number allocates nothing. The bytes must be in a padded buffer, which is an
 * array with {@link Bytes#PADDING} spare bytes after its data.
 */
public final class NumberText {
  /**
   * A decimal with at most this many significant digits converts to a double and back unchanged,
   * provided that the double is in the normal range.
   */
  private static final int SAFE_DIGITS = 15;

  private static final int SAFE_MAGNITUDE = 300;
  private static final int LONG_DIGITS = 18;
  private static final long EXACT_INTEGERS = 1L << 53;
  private static final long FRACTION_BITS = (1L << 52) - 1;

  /**
   * The cap on a literal's exponent. It is far beyond the range of every column type, yet small
   * enough that int arithmetic on it cannot overflow.
   */
  private static final int LARGEST_EXPONENT = 100_000_000;

  /**
   * One half, less a safety margin. The error of converting a literal to a double is compared with
   * this value instead of 0.5, because {@link #error} has a small rounding error of its own.
   */
  private static final double CLEARLY_UNDER_HALF = 0.499;

  /** The powers of ten that a double holds exactly. */
  private static final double[] POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  private byte[] text = new byte[0];
  private int start;
  private int end;
  private boolean negative;
  private boolean finite;
  private boolean integerLiteral;

  // The value is significand * 10^exponent. `significand` is valid only if `digits` is at most
  // LONG_DIGITS (18).
  private long significand;
  private int digits;
  private int trailingZeros;
  private int exponent;

  /** Returns whether a double holds this integer exactly. */
  public static boolean fitsDouble(long value) {
    return (value >= -EXACT_INTEGERS && value <= EXACT_INTEGERS)
        || (value != Long.MAX_VALUE && (long) (double) value == value);
  }

  /** Returns how many digits an integer has; zero has none. */
  public static int digitsOf(long value) {
    int digits = 0;
    for (; value != 0; value /= 10) {
      digits++;
    }
    return digits;
  }

  /** Returns ten to this power, or {@link Long#MAX_VALUE} if that does not fit in a long. */
  public static long powerOfTen(int exponent) {
    return (long) POWERS[Math.min(exponent, POWERS.length - 1)];
  }

  /** Reads the {@link Tape#NUMBER} at {@code token}. */
  public NumberText read(Tape tape, int token) {
    return read(tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  /**
   * Quickly tests whether a {@link Tape#NUMBER} is a short, plain decimal such as 12.5. The number
   * may have at most {@code integerDigits} digits before the point and {@code scale} digits after
   * it. Any number with more than eight digits before the point or seven after it fails the test,
   * so a number that passes always fits a double.
   */
  public static boolean isPlainWithin(Tape tape, int token, int integerDigits, int scale) {
    byte[] text = tape.textArray(token);
    int start = tape.textStart(token);
    int first = text[start] == '-' ? start + 1 : start;
    int point = first + Digits.leading(Bytes.word(text, first));
    int fraction = start + tape.textLength(token) - point - 1;
    return text[point] == '.'
        && fraction > 0
        && fraction < Long.BYTES
        && Digits.leading(Bytes.word(text, point + 1)) >= fraction
        && fraction <= scale
        && point - first - (text[first] == '0' ? 1 : 0) <= integerDigits;
  }

  /**
   * Returns the nearest double to the value of a number token, whether {@link Tape#INTEGER} or
   * {@link Tape#NUMBER}.
   */
  public double doubleOf(Tape tape, int token) {
    return tape.tag(token) == Tape.INTEGER
        ? (double) tape.integer(token)
        : doubleOf(tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  /**
   * Returns the exact value of a number token. The caller must know that the number is finite and
   * that its exponent is not huge.
   */
  public BigDecimal decimalOf(Tape tape, int token) {
    return tape.tag(token) == Tape.INTEGER
        ? BigDecimal.valueOf(tape.integer(token))
        : read(tape, token).toDecimal();
  }

  /**
   * Returns the value of a number token. The caller must know that it is a whole number that fits
   * in a long.
   */
  public long longOf(Tape tape, int token) {
    return tape.tag(token) == Tape.INTEGER
        ? tape.integer(token)
        : decimalOf(tape, token).longValueExact();
  }

  /** Reads a literal from a Java string. */
  public NumberText read(String literal) {
    return read(
        Arrays.copyOf(literal.getBytes(ISO_8859_1), literal.length() + Bytes.PADDING),
        0,
        literal.length());
  }

  /**
   * Reads a number literal from a padded buffer. A JSON parser must already have checked the
   * literal's syntax.
   */
  public NumberText read(byte[] text, int start, int length) {
    this.text = text;
    this.start = start;
    end = start + length;
    negative = text[start] == '-';
    int first = negative ? start + 1 : start;
    finite = text[first] >= '0' && text[first] <= '9';
    if (finite) {
      readDigits(first);
    } else {
      integerLiteral = false;
    }
    return this;
  }

  /** Returns false for the NaN and Infinity of relaxed syntax. */
  public boolean isFinite() {
    return finite;
  }

  /** Returns whether the literal has no fraction and no exponent. */
  public boolean isIntegerLiteral() {
    return integerLiteral;
  }

  public boolean isZero() {
    return finite && digits == 0;
  }

  /** Returns how many digits a finite value needs before the point. */
  public int integerDigits() {
    return digits == 0 ? 0 : Math.max(0, digits + exponent);
  }

  /** Returns how many digits a finite value needs after the point. */
  public int scale() {
    return digits == 0 ? 0 : Math.max(0, -exponent - trailingZeros);
  }

  /**
   * Returns whether this number can be stored as a double without loss: printing the nearest double
   * gives the same value back.
   */
  public boolean fitsDouble() {
    if (!finite || digits == 0) {
      return true;
    }
    if (!integerLiteral) {
      if (digits - trailingZeros <= SAFE_DIGITS && Math.abs(digits + exponent) < SAFE_MAGNITUDE) {
        return true;
      }
      double quick = quickDouble();
      if (!Double.isNaN(quick) && exponent <= 0 && Math.abs(error(quick)) < CLEARLY_UNDER_HALF) {
        return true;
      }
    }
    return printsBack(toDouble());
  }

  /** Returns the nearest double. The integer literal {@code -0} gives 0.0, not -0.0. */
  public double toDouble() {
    if (!finite) {
      return text[start] == 'N'
          ? Double.NaN
          : negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (digits == 0) {
      return negative && !integerLiteral ? -0.0 : 0.0;
    }
    double quick = quickDouble();
    if (Double.isNaN(quick)) {
      return NumberInput.parseDouble(toString(), true);
    }
    return negative ? -quick : quick;
  }

  /**
   * Returns the exact value. Check {@link #integerDigits} and {@link #scale} first, because a
   * literal such as 1e99999999 is very costly to compute with.
   */
  public BigDecimal toDecimal() {
    if (digits == 0) {
      return BigDecimal.ZERO;
    }
    return digits <= LONG_DIGITS
        ? BigDecimal.valueOf(negative ? -significand : significand, -exponent)
        : new BigDecimal(toString());
  }

  @Override
  public String toString() {
    return new String(text, start, end - start, ISO_8859_1);
  }

  /**
   * Returns the nearest double to a literal. There is a fast path for up to eight digits, a point
   * and up to seven more digits. Without the point, those digits form an integer of at most 15
   * digits, which a double holds exactly. Dividing that integer by a power of ten therefore gives
   * the correctly rounded result.
   */
  private double doubleOf(byte[] text, int start, int length) {
    int first = text[start] == '-' ? start + 1 : start;
    long whole = Bytes.word(text, first);
    int point = first + Digits.leading(whole);
    int scale = start + length - point - 1;
    long fraction = Bytes.word(text, point + 1);
    if (text[point] != '.'
        || scale <= 0
        || scale >= Long.BYTES
        || Digits.leading(fraction) < scale) {
      return read(text, start, length).toDouble();
    }
    double magnitude =
        Digits.append(Digits.append(0, whole, point - first), fraction, scale) / POWERS[scale];
    return first == start ? magnitude : -magnitude;
  }

  private void readDigits(int at) {
    significand = 0;
    digits = 0;
    int whole = readRun(at);
    int fraction = whole < end && text[whole] == '.' ? readRun(whole + 1) : whole;
    integerLiteral = whole == end;
    exponent =
        (fraction < end ? readExponent(fraction + 1) : 0) - Math.max(0, fraction - whole - 1);
    trailingZeros = 0;
    for (int last = fraction - 1; trailingZeros < digits && text[last] <= '0'; last--) {
      trailingZeros += text[last] == '0' ? 1 : 0;
    }
  }

  /** Appends a run of digits to the significand, and returns the offset after the run. */
  private int readRun(int at) {
    while (digits == 0 && at < end && text[at] == '0') {
      at++;
    }
    for (int count = Long.BYTES; count == Long.BYTES; at += count) {
      long word = Bytes.word(text, at);
      count = Math.min(end - at, Digits.leading(word));
      significand = Digits.append(significand, word, count);
      digits += count;
    }
    return at;
  }

  private int readExponent(int at) {
    boolean minus = text[at] == '-';
    int value = 0;
    for (at += text[at] < '0' ? 1 : 0; at < end; at++) {
      value = Math.min(LARGEST_EXPONENT, value * 10 + text[at] - '0');
    }
    return minus ? -value : value;
  }

  /**
   * Returns the nearest double to the number's absolute value, or NaN if double arithmetic alone
   * cannot prove which double is nearest.
   */
  private double quickDouble() {
    if (digits > LONG_DIGITS || Math.abs(exponent) >= POWERS.length) {
      return Double.NaN;
    }
    double power = POWERS[Math.abs(exponent)];
    if (significand <= EXACT_INTEGERS) {
      // Both operands are exact, so the one operation rounds correctly.
      return exponent < 0 ? significand / power : significand * power;
    }
    if (exponent > 0) {
      return Double.NaN;
    }
    double estimate = significand / power;
    estimate += error(estimate) / power;
    // An estimate within half an ulp of the true value is the nearest double. The exception is an
    // estimate that is a power of two, because the doubles just below it lie closer together.
    boolean proven =
        Math.abs(error(estimate)) < CLEARLY_UNDER_HALF * Math.ulp(estimate) * power
            && (Double.doubleToRawLongBits(estimate) & FRACTION_BITS) != 0;
    return proven ? estimate : Double.NaN;
  }

  /**
   * Returns the number's absolute value minus {@code estimate}, in units of the literal's last
   * digit. For the literal 1.25, that unit is 0.01.
   */
  private double error(double estimate) {
    double rounded = (double) significand;
    return Math.fma(-estimate, POWERS[-exponent], rounded)
        + (double) (significand - (long) rounded);
  }

  private boolean printsBack(double value) {
    if (value == 0 || Double.isInfinite(value)) {
      return false;
    }
    BigDecimal literal = toDecimal();
    BigDecimal exact = new BigDecimal(value);
    if (integerLiteral) {
      return exact.compareTo(literal) == 0;
    }
    return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).compareTo(literal) == 0
        || new BigDecimal(NumberOutput.toString(value, true)).compareTo(literal) == 0;
  }
}
