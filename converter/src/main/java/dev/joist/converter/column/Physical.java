package dev.joist.converter.column;

/** Parquet's physical types, under its names, and how wide a value is in a column buffer. */
public enum Physical {
  /** One byte a value; packed to bits in a page. */
  BOOLEAN(1),
  INT32(Integer.BYTES),
  INT64(Long.BYTES),
  DOUBLE(Double.BYTES),
  /** A decimal's digits as a big-endian integer of 128 bits. */
  FIXED_LEN_BYTE_ARRAY(2 * Long.BYTES),
  /** Four bytes of length, then that many of UTF-8. */
  BYTE_ARRAY(0);

  private final int width;

  Physical(int width) {
    this.width = width;
  }

  /** Returns the bytes of a value, or 0 if each says its own length. */
  public int width() {
    return width;
  }

  public boolean isByteString() {
    return this == BYTE_ARRAY || this == FIXED_LEN_BYTE_ARRAY;
  }
}
