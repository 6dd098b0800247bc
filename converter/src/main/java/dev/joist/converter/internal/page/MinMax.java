package dev.joist.converter.internal.page;

import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.Bytes;
import dev.joist.shaded.org.apache.parquet.format.Statistics;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of a page or a column chunk, in Parquet's order for its type. */
final class MinMax {
  /**
   * The longest minimum or maximum, in bytes, that goes into the statistics. A longer value would
   * bloat the footer, and a truncated one would not be exact.
   */
  private static final int LONGEST_KEPT = 4_096;

  private final LeafType type;
  private final Physical physical;
  private boolean any;

  // The minimum and maximum, encoded as longs that sort in the same order as the values. For a byte
  // string, the long holds only the first eight bytes.
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private byte[] leastBytes = new byte[0];
  private byte[] greatestBytes = new byte[0];

  MinMax(LeafType type) {
    this.type = type;
    physical = type.physical();
  }

  /**
   * Updates the bounds with the values in the first {@code size} bytes of the array, which are laid
   * out as {@link Physical} describes.
   */
  void add(byte[] values, int size) {
    if (physical.isByteString()) {
      addByteStrings(values, size);
    } else {
      addNumbers(values, size);
    }
    any |= size > 0;
  }

  /** Widens these bounds to include those of {@code other}. */
  void add(MinMax other) {
    if (other.any && physical.isByteString()) {
      consider(other.leastBytes, 0, other.leastBytes.length, other.least);
      consider(other.greatestBytes, 0, other.greatestBytes.length, other.greatest);
    } else if (other.any) {
      least = Math.min(least, other.least);
      greatest = Math.max(greatest, other.greatest);
      any = true;
    }
  }

  /**
   * Returns the least value as Parquet's metadata encodes it, or null if it is NaN. A byte string
   * is truncated to {@code LONGEST_KEPT + 1} bytes.
   */
  byte @Nullable [] min() {
    byte[] exact = bound(least, leastBytes);
    return exact == null ? null : withZeroAs(-0.0, physical, exact);
  }

  /** Like {@link #min}, for the greatest. */
  byte @Nullable [] max() {
    byte[] exact = bound(greatest, greatestBytes);
    return exact == null ? null : withZeroAs(0.0, physical, exact);
  }

  /** Compares two minimum or maximum values, given as Parquet's metadata encodes them. */
  static int compare(LeafType type, byte[] first, byte[] second) {
    Physical physical = type.physical();
    if (physical.isByteString()) {
      int bySign = type.is(LeafType.Logical.DECIMAL) ? Byte.compare(first[0], second[0]) : 0;
      return bySign != 0 ? bySign : Arrays.compareUnsigned(first, second);
    }
    return Long.compare(
        number(physical, Arrays.copyOf(first, Long.BYTES), 0),
        number(physical, Arrays.copyOf(second, Long.BYTES), 0));
  }

  private static long number(Physical physical, byte[] values, int at) {
    int unused = Long.SIZE - physical.width() * Byte.SIZE;
    long value = Bytes.word(values, at) << unused >> unused;
    return isFloatingPoint(physical) ? sortable(value) : value;
  }

  private static boolean isFloatingPoint(Physical physical) {
    return physical.is(Physical.Name.DOUBLE) || physical.is(Physical.Name.FLOAT);
  }

  /** Returns the float or double whose bits these are. */
  private static double floatingPoint(Physical physical, long bits) {
    return physical.is(Physical.Name.FLOAT)
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  /**
   * Returns Parquet statistics with the null count and the exact minimum and maximum. Unlike in
   * {@link #min} and {@link #max}, a floating-point zero keeps the sign that it has in the data.
   */
  Statistics toStatistics(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    byte[] min = bound(least, leastBytes);
    byte[] max = bound(greatest, greatestBytes);
    if (any && min != null && max != null && Math.max(min.length, max.length) <= LONGEST_KEPT) {
      statistics
          .setMin_value(min)
          .setMax_value(max)
          .setIs_min_value_exact(true)
          .setIs_max_value_exact(true);
    }
    return statistics;
  }

  private void addNumbers(byte[] values, int size) {
    int width = physical.width();

    long min = least;
    long max = greatest;
    for (int at = 0; at < size; at += width) {
      long value = number(physical, values, at);
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    least = min;
    greatest = max;
  }

  private void addByteStrings(byte[] values, int size) {
    int width = physical.width();
    // The first eight bytes of each value are compared as a signed long. Text must sort as unsigned
    // bytes, so flip its top bit. A decimal sorts as a signed number, and needs no flip.
    long flip = type.is(LeafType.Logical.DECIMAL) ? 0 : Long.MIN_VALUE;
    for (int at = 0; at < size; ) {
      int length = width != 0 ? width : Bytes.int32(values, at);
      at += width != 0 ? 0 : Integer.BYTES;
      long head = Long.reverseBytes(Bytes.word(values, at) & Bytes.firstBytes(length)) ^ flip;
      if (head <= least || head >= greatest) {
        consider(values, at, length, head);
      }
      at += length;
    }
  }

  private void consider(byte[] values, int at, int length, long head) {
    int end = at + Math.min(length, LONGEST_KEPT + 1);
    if (!any || head < least || (head == least && compare(values, at, end, leastBytes) < 0)) {
      least = head;
      leastBytes = Arrays.copyOfRange(values, at, end);
    }
    if (!any
        || head > greatest
        || (head == greatest && compare(values, at, end, greatestBytes) > 0)) {
      greatest = head;
      greatestBytes = Arrays.copyOfRange(values, at, end);
    }
    any = true;
  }

  private static int compare(byte[] values, int at, int end, byte[] other) {
    return Arrays.compareUnsigned(values, at, end, other, 0, other.length);
  }

  /**
   * Returns the bound, replaced by {@code zero} if it is a floating-point zero. Parquet asks for
   * -0.0 as the least value and 0.0 as the greatest, whichever zero the data has.
   */
  static byte[] withZeroAs(double zero, Physical physical, byte[] bound) {
    if (!isFloatingPoint(physical)
        || floatingPoint(physical, Bytes.word(Arrays.copyOf(bound, Long.BYTES), 0)) != 0) {
      return bound;
    }
    ByteBuffer bytes = ByteBuffer.allocate(physical.width()).order(ByteOrder.LITTLE_ENDIAN);
    return (physical.is(Physical.Name.FLOAT) ? bytes.putFloat((float) zero) : bytes.putDouble(zero))
        .array();
  }

  /** Returns a bound in Parquet's plain encoding, or null if it is NaN. */
  private byte @Nullable [] bound(long number, byte[] bytes) {
    if (physical.isByteString()) {
      return bytes;
    }
    if (isFloatingPoint(physical)) {
      number = sortable(number);
      // Give no bound for NaN, because readers disagree on where it sorts.
      if (Double.isNaN(floatingPoint(physical, number))) {
        return null;
      }
    }
    byte[] word = new byte[Long.BYTES];
    Bytes.putWord(word, 0, number);
    return Arrays.copyOf(word, physical.width());
  }

  /**
   * Converts the bits of a float or double to a long that sorts as the number does. Applying this
   * method again restores the bits.
   */
  private static long sortable(long bits) {
    return bits ^ (bits >> (Long.SIZE - 1) >>> 1);
  }
}
