package dev.joist.core.tape;

/**
 * Parses up to eight decimal digits at a time, with no branch on how many there are. A word is
 * eight bytes of text, read as a little-endian long.
 */
public final class Digits {
  private static final long ZEROS = '0' * Bytes.EACH_BYTE;

  /**
   * Adding this to a word sets the high bit of each byte whose value is over 9. The bytes must be
   * from 0 to 127.
   */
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
   * Appends the first {@code count} digits of a word to a number: 12 and "345" give 12345. Overflow
   * is not detected.
   */
  public static long append(long number, long word, int count) {
    // Shift out the bytes after the digits, which leaves leading zeros. Shift twice by half the
    // distance, because Java treats a shift by 64 as a shift by 0.
    int half = (Long.BYTES - count) * (Byte.SIZE / 2);
    long ones = (word ^ ZEROS) << half << half;
    // Each step joins neighbours: digits to pairs, pairs to fours, fours to all eight.
    long pairs = (ones * 10 + (ones >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return number * POWERS[count] + ((fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL);
  }
}
