package dev.joist.converter.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.NumberText;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * One value of a leaf column. It is a view of the column's bytes, and a cursor moves the same
 * instance from value to value.
 */
public final class LeafValue {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private final LeafType type;
  private final byte[] bytes;
  private final int width;
  private int start;
  private int end;

  /** Creates a view that stands before the first of a column's values. */
  public LeafValue(LeafType type, ByteSink values) {
    this.type = type;
    bytes = values.array();
    width = type.physical().width();
  }

  /** Moves to the column's next value, and returns this view. */
  public LeafValue next() {
    start = width > 0 ? end : end + Integer.BYTES;
    end = start + (width > 0 ? width : Bytes.int32(bytes, end));
    return this;
  }

  public LeafType type() {
    return type;
  }

  /** Returns the padded array that holds the value, from {@link #start} on. */
  public byte[] array() {
    return bytes;
  }

  public int start() {
    return start;
  }

  /** Returns how many bytes the value has. The length before a string does not count. */
  public int length() {
    return end - start;
  }

  public boolean isTrue() {
    return bytes[start] != 0;
  }

  /** Returns a value that is stored as INT32 or INT64. An unsigned INT64 may come out negative. */
  public long integer() {
    if (width == Long.BYTES) {
      return Bytes.word(bytes, start);
    }
    int value = Bytes.int32(bytes, start);
    return type.is(LeafType.Logical.UNSIGNED_INTEGER) ? Integer.toUnsignedLong(value) : value;
  }

  /** Returns a floating-point value of any width. A double holds each of them exactly. */
  public double floatingPoint() {
    return switch (width) {
      case Double.BYTES -> Double.longBitsToDouble(Bytes.word(bytes, start));
      case Float.BYTES -> Float.intBitsToFloat(Bytes.int32(bytes, start));
      default -> half(Bytes.int32(bytes, start));
    };
  }

  /** Returns a decimal's digits, without its point. */
  public BigInteger digits() {
    if (!type.physical().isByteString()) {
      return BigInteger.valueOf(integer());
    }
    return length() == 0 ? BigInteger.ZERO : new BigInteger(bytes, start, length());
  }

  /** Returns a timestamp in any unit, or a date at midnight. A local timestamp is taken as UTC. */
  public Instant instant() {
    if (type.physical().is(Physical.Name.INT96)) {
      long days = (long) Bytes.int32(bytes, start + Long.BYTES) - JULIAN_DAY_OF_1970;
      return Instant.ofEpochSecond(TimeUnit.DAYS.toSeconds(days), Bytes.word(bytes, start));
    }
    if (type.is(LeafType.Logical.DATE)) {
      return Instant.ofEpochSecond(TimeUnit.DAYS.toSeconds(integer()));
    }
    long perSecond = NumberText.powerOfTen(type.scale());
    return Instant.ofEpochSecond(
        Math.floorDiv(integer(), perSecond),
        Math.floorMod(integer(), perSecond) * NumberText.powerOfTen(LeafType.NANOS - type.scale()));
  }

  public byte[] bytes() {
    return Arrays.copyOfRange(bytes, start, end);
  }

  /** Compares the value's bytes with others, as unsigned numbers. That is the order of strings. */
  public int compareBytes(byte[] other) {
    return Arrays.compareUnsigned(bytes, start, end, other, 0, other.length);
  }

  public int compareBytes(LeafValue other) {
    return Arrays.compareUnsigned(bytes, start, end, other.bytes, other.start, other.end);
  }

  /** Returns a string, or a UUID in its usual spelling. */
  public String text() {
    if (type.is(LeafType.Logical.UUID)) {
      ByteBuffer halves = ByteBuffer.wrap(bytes, start, length());
      return new UUID(halves.getLong(), halves.getLong()).toString();
    }
    return new String(bytes, start, length(), UTF_8);
  }

  /** Appends this value to another column of the same type. */
  public void appendTo(ByteSink column) {
    int first = width > 0 ? start : start - Integer.BYTES;
    column.writePadded(bytes, first, end - first);
  }

  /** Decodes the low 16 bits as a sign, 5 bits of exponent and 10 bits of fraction. */
  private static double half(int bits) {
    int exponent = bits >> 10 & 0x1F;
    int fraction = bits & 0x3FF;
    double magnitude =
        exponent == 0x1F
            ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
            : exponent == 0
                ? Math.scalb((double) fraction, -24)
                : Math.scalb(1024.0 + fraction, exponent - 25);
    return (bits & 0x8000) == 0 ? magnitude : -magnitude;
  }
}
