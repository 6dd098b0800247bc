package dev.joist.core.tape;

/** Decimal digits, up to eight at a time, with no branch on how many there are. */
public final class Digits {
  private static final long ZEROS = '0' * Bytes.EACH_BYTE;

  /** Added to a byte from 0 to 127, this sets its high bit if it is over 9. */
  private static final long OVER_NINE = (0x80 - 10) * Bytes.EACH_BYTE;

  private static final int[] POWERS = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  private Digits() {}

  /** Returns how many of a word's first bytes are digits. */
  public static int leading(long word) {
    long values = word ^ ZEROS;
    return Long.numberOfTrailingZeros((values + OVER_NINE | values) & Bytes.HIGH_BITS) >>> 3;
  }

  /**
   * Returns a number with the first {@code count} digits of a word written after it. It may wrap.
   */
  public static long append(long number, long word, int count) {
    // Shifting the other bytes out leaves leading zeros; in two halves, as 64 would wrap around.
    int half = (Long.BYTES - count) * (Byte.SIZE / 2);
    long ones = (word ^ ZEROS) << half << half;
    // Each step joins neighbours: digits to pairs, pairs to fours, fours to all eight.
    long pairs = (ones * 10 + (ones >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return number * POWERS[count] + ((fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL);
  }
}
