package dev.joist.converter.key;

import dev.joist.converter.reader.ColumnCursor;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Tape;
import dev.joist.inference.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Encodes numbers as bytes, so that an unsigned comparison of the bytes gives the order of the
 * numbers.
 */
final class Sortable {
  private Sortable() {}

  static void write(long value, ByteSink out) {
    out.writeWord(Long.reverseBytes(value ^ Long.MIN_VALUE));
  }

  /** Writes a double. Adding zero turns -0.0 into 0.0, because SQL treats the two as equal. */
  static void write(double value, ByteSink out) {
    long bits = Double.doubleToLongBits(value + 0.0);
    write(bits < 0 ? bits ^ Long.MAX_VALUE : bits, out);
  }

  static void write(BigDecimal value, Type.Decimal type, ByteSink out) {
    write(value.movePointRight(type.scale()).toBigIntegerExact(), out);
  }

  /** Encodes a value that a {@link ColumnCursor} read from a table's Parquet file. */
  static void writeStored(Object value, ByteSink out) {
    if (value instanceof Long integer) {
      write(integer.longValue(), out);
    } else if (value instanceof Double number) {
      write(number.doubleValue(), out);
    } else if (value instanceof BigInteger digits) {
      write(digits, out);
    } else if (value instanceof Boolean truth) {
      out.write(truth ? Tape.TRUE : Tape.FALSE);
    } else {
      out.write((byte[]) value);
    }
  }

  private static void write(BigInteger digits, ByteSink out) {
    write(digits.shiftRight(Long.SIZE).longValue(), out);
    out.writeWord(Long.reverseBytes(digits.longValue()));
  }
}
