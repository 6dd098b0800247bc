package dev.joist.converter.internal.json;

import dev.joist.converter.column.LeafValue;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.NumberText;
import dev.joist.shaded.tools.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Prints numbers as JSON, so that they parse back to the same value. */
final class NumberPrinter {
  private static final int LONGEST_INTEGER = 20;

  /** A double is printed with an exponent only outside this range, as in JavaScript. */
  private static final double LEAST_PLAIN = 1e-6;

  private static final double GREATEST_PLAIN = 1e21;

  /**
   * Every decimal of up to 15 digits has a double of its own, for which it is the shortest text.
   */
  private static final int SAFE_DIGITS = 15;

  private static final int QUICK_SCALE = 6;
  private static final long QUICK_FACTOR = NumberText.powerOfTen(QUICK_SCALE);
  private static final double QUICK_LIMIT = NumberText.powerOfTen(SAFE_DIGITS - QUICK_SCALE);

  /** From here on, a double is a whole number whose shortest text may be another whole number. */
  private static final double SPARSE_INTEGERS = 0x1p53;

  private static final double LONGEST_EXACT_INTEGER = 1e38;

  private NumberPrinter() {}

  static void printInteger(long value, ByteSink out) {
    out.resize(NumberOutput.outputLong(value, out.reserve(LONGEST_INTEGER), out.size()));
  }

  /** Prints the shortest text that gives the value back. NaN and Infinity are printed by name. */
  static void printFloatingPoint(LeafValue stored, ByteSink out) {
    double value = stored.floatingPoint();
    boolean isDouble = stored.length() == Double.BYTES;
    if (isDouble && printQuickly(value, out)) {
      return;
    }
    String shortest =
        isDouble ? NumberOutput.toString(value, true) : NumberOutput.toString((float) value, true);
    out.writeText(shortest.indexOf('E') < 0 ? shortest : respell(shortest, value, isDouble));
  }

  /** Prints a number below a billion that has at most six decimals. Returns false for any other. */
  private static boolean printQuickly(double value, ByteSink out) {
    double magnitude = Math.abs(value);
    long digits = Math.round(magnitude * QUICK_FACTOR);
    if (magnitude >= QUICK_LIMIT || digits == 0 || digits / (double) QUICK_FACTOR != magnitude) {
      return false;
    }
    if (value < 0) {
      out.write('-');
    }
    printInteger(digits / QUICK_FACTOR, out);
    // Print a 1 before the decimals to keep their leading zeros, and then turn it into the point.
    int point = out.size();
    printInteger(QUICK_FACTOR + digits % QUICK_FACTOR, out);
    out.array()[point] = '.';
    while (out.size() > point + 2 && out.array()[out.size() - 1] == '0') {
      out.resize(out.size() - 1);
    }
    return true;
  }

  /** Returns a better spelling than Java's, which has an exponent from ten million on. */
  private static String respell(String shortest, double value, boolean isDouble) {
    BigDecimal decimal = new BigDecimal(shortest).stripTrailingZeros();
    double magnitude = Math.abs(value);
    // An integer such as 2^60 is stored as a double only if the double holds it exactly. Its
    // shortest text, 1152921504606847000, would be another integer.
    if (isDouble
        && magnitude >= SPARSE_INTEGERS
        && magnitude < LONGEST_EXACT_INTEGER
        && decimal.precision() > SAFE_DIGITS) {
      return new BigDecimal(value).toPlainString();
    }
    boolean isPlain = magnitude >= LEAST_PLAIN && magnitude < GREATEST_PLAIN;
    return isPlain ? decimal.setScale(Math.max(1, decimal.scale())).toPlainString() : shortest;
  }
}
