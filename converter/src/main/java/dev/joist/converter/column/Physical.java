package dev.joist.converter.column;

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
    DOUBLE,
    /** A decimal's digits as a big-endian integer. */
    FIXED_LEN_BYTE_ARRAY,
    /** A four-byte length, followed by that many bytes of UTF-8. */
    BYTE_ARRAY
  }

  static final Physical BOOLEAN = new Physical(Name.BOOLEAN, 1);
  static final Physical INT32 = new Physical(Name.INT32, Integer.BYTES);
  static final Physical INT64 = new Physical(Name.INT64, Long.BYTES);
  static final Physical DOUBLE = new Physical(Name.DOUBLE, Double.BYTES);
  static final Physical BYTE_ARRAY = new Physical(Name.BYTE_ARRAY, 0);

  /**
   * A 16-byte decimal. Every reader, including Hive, accepts this type for a decimal of any
   * precision.
   */
  static final Physical WIDEST_DECIMAL = new Physical(Name.FIXED_LEN_BYTE_ARRAY, 2 * Long.BYTES);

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
    return new Physical(Name.FIXED_LEN_BYTE_ARRAY, (bitsWithSign + Byte.SIZE - 1) / Byte.SIZE);
  }

  public boolean is(Name other) {
    return name == other;
  }

  public boolean isByteString() {
    return name == Name.BYTE_ARRAY || name == Name.FIXED_LEN_BYTE_ARRAY;
  }
}
