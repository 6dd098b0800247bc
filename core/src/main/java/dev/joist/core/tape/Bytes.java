package dev.joist.core.tape;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads and writes a byte array several bytes at a time. The usual unit is a word: eight bytes, as
 * a little-endian long. A word read near the end of the data runs past that end, so several methods
 * need a padded buffer. That is an array with {@link #PADDING} spare bytes after its data.
 */
public final class Bytes {
  /** The lowest bit of each byte of a word. Multiply by a byte to repeat it. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  /** The highest bit of each byte of a word. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  /**
   * How many spare bytes follow the data of every buffer, so that reading a word near the end of
   * the data stays inside the array.
   */
  public static final int PADDING = 32;

  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static long word(byte[] bytes, int at) {
    return (long) WORD.get(bytes, at);
  }

  public static void putWord(byte[] bytes, int at, long word) {
    WORD.set(bytes, at, word);
  }

  public static int int32(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static void putInt32(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  /** Returns a mask of a word's first {@code count} bytes, for any count. */
  public static long firstBytes(int count) {
    // Shift twice by half the distance, because Java treats a shift by 64 as a shift by 0.
    // Special-casing a count of 8 would need a branch, which the CPU would often mispredict.
    int half = Math.min(Math.max(count, 0), Long.BYTES) * (Byte.SIZE / 2);
    return ~(-1L << half << half);
  }

  /** Copies between padded buffers. Up to 16 bytes after the copy may be overwritten. */
  public static void copy(byte[] from, int at, byte[] to, int toAt, int length) {
    if (length <= 2 * Long.BYTES) {
      putWord(to, toAt, word(from, at));
      putWord(to, toAt + Long.BYTES, word(from, at + Long.BYTES));
    } else {
      System.arraycopy(from, at, to, toAt, length);
    }
  }

  /**
   * Hashes a slice of a padded buffer. Pass a random seed, so that nobody can craft input whose
   * hashes collide.
   */
  public static int hash(byte[] bytes, int at, int length, long seed) {
    long hash = seed + length;
    // Hash two words per step. Only the first word's mix depends on the hash so far, so the CPU can
    // mix both words in parallel.
    for (; length > 2 * Long.BYTES; length -= 2 * Long.BYTES, at += 2 * Long.BYTES) {
      hash = mix(hash ^ word(bytes, at)) + mix(seed ^ word(bytes, at + Long.BYTES));
    }
    if (length > Long.BYTES) {
      hash = mix(hash ^ word(bytes, at));
      length -= Long.BYTES;
      at += Long.BYTES;
    }
    return (int) mix(hash ^ (word(bytes, at) & firstBytes(length)));
  }

  /**
   * Scrambles a word so that each input bit affects the whole result. It multiplies by a constant,
   * and XORs the two halves of the 128-bit product.
   */
  public static long mix(long word) {
    return (word * MIXER) ^ Math.multiplyHigh(word, MIXER);
  }

  /**
   * Returns whether two slices of padded buffers are equal. On short slices this is faster than
   * {@code Arrays.equals}.
   */
  public static boolean equal(byte[] a, int atA, byte[] b, int atB, int length) {
    for (; length > Long.BYTES; length -= Long.BYTES, atA += Long.BYTES, atB += Long.BYTES) {
      if (word(a, atA) != word(b, atB)) {
        return false;
      }
    }
    return ((word(a, atA) ^ word(b, atB)) & firstBytes(length)) == 0;
  }
}
