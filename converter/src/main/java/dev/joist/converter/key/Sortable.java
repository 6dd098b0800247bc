package dev.joist.converter.key;

import dev.joist.converter.column.LeafValue;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Tape;
import dev.joist.inference.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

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

  /** Encodes a value from a table's Parquet file. */
  static void writeStored(LeafValue value, ByteSink out) {
    switch (value.type().logical()) {
      case BOOLEAN -> out.write(value.isTrue() ? Tape.TRUE : Tape.FALSE);
      case INTEGER, UNSIGNED_INTEGER, DATE, TIME_OF_DAY, TIMESTAMP, LOCAL_TIMESTAMP ->
          write(value.integer(), out);
      case FLOATING_POINT -> write(value.floatingPoint(), out);
      case DECIMAL -> write(value.digits(), out);
      // A record has a UUID as text.
      case UUID -> out.writeText(value.text());
      case STRING, JSON, BINARY, INTERVAL ->
          out.writePadded(value.array(), value.start(), value.length());
    }
  }

  static long readLong(ByteBuffer bytes) {
    return bytes.getLong() ^ Long.MIN_VALUE;
  }

  static double readDouble(ByteBuffer bytes) {
    long bits = readLong(bytes);
    return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
  }

  static BigDecimal readDecimal(ByteBuffer bytes, Type.Decimal type) {
    byte[] digits =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(readLong(bytes))
            .putLong(bytes.getLong())
            .array();
    return new BigDecimal(new BigInteger(digits), type.scale());
  }

  private static void write(BigInteger digits, ByteSink out) {
    write(digits.shiftRight(Long.SIZE).longValue(), out);
    out.writeWord(Long.reverseBytes(digits.longValue()));
  }
}
