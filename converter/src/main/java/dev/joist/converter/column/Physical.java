package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.math.BigInteger;

/**
 * One of Parquet's physical types.
 *
 * @param width how many bytes a value takes in memory, or 0 if each value starts with its own
 *     length
 */
public record Physical(Name name, int width) {
  /**
   * The physical types, named as in Parquet. Each comment gives the layout of a value in memory.
   */
  public enum Name {
    /** One byte for each value. A data page packs the values to one bit each. */
    BOOLEAN,
    INT32,
    INT64,
    /** An old form of timestamp: nanoseconds of the day in 8 bytes, and then a Julian day in 4. */
    INT96,
    FLOAT,
    DOUBLE,
    /** A fixed number of bytes, such as a decimal's digits as a big-endian integer. */
    FIXED_LEN_BYTE_ARRAY,
    /** A four-byte length, followed by that many bytes. */
    BYTE_ARRAY
  }

  public static final Physical BOOLEAN = new Physical(Name.BOOLEAN, 1);
  public static final Physical INT32 = new Physical(Name.INT32, Integer.BYTES);
  public static final Physical INT64 = new Physical(Name.INT64, Long.BYTES);
  public static final Physical INT96 = new Physical(Name.INT96, Long.BYTES + Integer.BYTES);
  public static final Physical FLOAT = new Physical(Name.FLOAT, Float.BYTES);
  public static final Physical DOUBLE = new Physical(Name.DOUBLE, Double.BYTES);
  public static final Physical BYTE_ARRAY = new Physical(Name.BYTE_ARRAY, 0);

  /**
   * A 16-byte decimal. Every reader, including Hive, accepts this type for a decimal of any
   * precision.
   */
  static final Physical WIDEST_DECIMAL = fixed(2 * Long.BYTES);

  private static final int MOST_DIGITS_IN_INT32 = 9;
  private static final int MOST_DIGITS_IN_INT64 = 18;

  /**
   * Returns the narrowest type for a decimal, which <a
   * href="https://iceberg.apache.org/spec/#parquet">Iceberg's spec</a> requires.
   */
  static Physical narrowestDecimal(int precision) {
    if (precision <= MOST_DIGITS_IN_INT64) {
      return precision <= MOST_DIGITS_IN_INT32 ? INT32 : INT64;
    }
    int bitsWithSign = BigInteger.TEN.pow(precision).bitLength() + 1;
    return fixed((bitsWithSign + Byte.SIZE - 1) / Byte.SIZE);
  }

  public static Physical fixed(int width) {
    return new Physical(Name.FIXED_LEN_BYTE_ARRAY, width);
  }

  public boolean is(Name other) {
    return name == other;
  }

  public boolean isByteString() {
    return name == Name.BYTE_ARRAY || name == Name.FIXED_LEN_BYTE_ARRAY;
  }

  /** Returns the offset after the value that starts at {@code at} among a column's values. */
  public int endOfValue(byte[] values, int at) {
    return at + (width > 0 ? width : Integer.BYTES + Bytes.int32(values, at));
  }

  /** Appends a decimal's digits, without its point, as a value of this type. They must fit. */
  public void writeDecimal(BigInteger digits, ByteSink out) {
    if (!isByteString()) {
      writeNumber(digits.longValue(), out);
      return;
    }
    // Write the digits big-endian in `width` bytes, from 9 to 16. The low 64 bits fill the last 8
    // bytes, and the higher bits fill the bytes before them.
    int end = out.size() + width;
    int unusedBits = (2 * Long.BYTES - width) * Byte.SIZE;
    out.writeWord(Long.reverseBytes(digits.shiftRight(Long.SIZE).longValue() << unusedBits));
    out.resize(end - Long.BYTES);
    out.writeWord(Long.reverseBytes(digits.longValue()));
  }

  /** Appends a byte string as a value of this type. */
  public void writeBytes(byte[] bytes, ByteSink out) {
    if (width == 0) {
      out.writeInt32(bytes.length);
    }
    out.write(bytes);
  }

  /** Appends a number, or the bits of one, as a value of this type, which has at most 8 bytes. */
  public void writeNumber(long value, ByteSink out) {
    out.writeWord(value);
    out.resize(out.size() - Long.BYTES + width);
  }
}
