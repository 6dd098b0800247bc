package dev.joist.converter.internal.page;

import dev.joist.converter.column.Ints;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.util.Arrays;

/**
 * Parquet's hybrid of run-length encoding and bit packing, for levels and dictionary ids. Values
 * are taken in groups of eight. A run-length encoded run starts wherever all 16 values of two
 * adjacent groups are equal. All other groups are bit-packed.
 */
final class RleEncoder {
  private static final int GROUP = 8;
  private static final int SHORTEST_RUN = 2 * GROUP;

  private RleEncoder() {}

  /** Returns how many bits are needed to store values from 0 to {@code max}. */
  static int width(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  /**
   * Appends encoded levels, preceded by their length in bytes as a version 1 data page requires.
   * The array needs 8 spare bytes after {@code count}, which are overwritten.
   */
  static void writeLevels(byte[] levels, int count, int max, ByteSink out) {
    int width = width(max);
    int lengthAt = out.size();
    out.writeInt32(0);
    // The last group of eight is packed whole, so pad the levels with zeros, which are valid
    // levels.
    Bytes.putWord(levels, count, 0);
    for (int at = 0; at < count; ) {
      int end = at;
      while (end < count && !startsRun(levels, end, count)) {
        end += GROUP;
      }
      if (end > at) {
        packLevels(levels, at, end, width, out);
      } else {
        end = endOfRun(levels, at, count);
        writeRun(levels[at] & 0xFF, end - at, width, out);
      }
      at = end;
    }
    Bytes.putInt32(out.array(), lengthAt, out.size() - lengthAt - Integer.BYTES);
  }

  /** Appends one byte with the bit width of the dictionary ids, and then the encoded ids. */
  static void writeIds(Ints list, int max, ByteSink out) {
    int count = list.size();
    int[] ids = list.resize(count + GROUP);
    Arrays.fill(ids, count, count + GROUP, 0);
    int width = Math.max(1, width(max));
    out.write(width);
    for (int at = 0; at < count; ) {
      int end = at;
      while (end < count && !startsRun(ids, end, count)) {
        end += GROUP;
      }
      if (end > at) {
        packIds(ids, at, end, width, out);
      } else {
        end = endOfRun(ids, at, count);
        writeRun(ids[at], end - at, width, out);
      }
      at = end;
    }
  }

  /**
   * Appends booleans in PLAIN encoding, one bit each. The array needs 8 spare bytes after {@code
   * count}, which are overwritten.
   */
  static void writeBits(byte[] booleans, int count, ByteSink out) {
    Bytes.putWord(booleans, count, 0);
    for (int at = 0; at < count; at += GROUP) {
      out.write((int) pack(Bytes.word(booleans, at), 1));
    }
  }

  private static boolean startsRun(byte[] levels, int at, int count) {
    long repeated = (levels[at] & 0xFF) * Bytes.EACH_BYTE;
    return at + SHORTEST_RUN <= count
        && ((Bytes.word(levels, at) ^ repeated) | (Bytes.word(levels, at + GROUP) ^ repeated)) == 0;
  }

  private static int endOfRun(byte[] levels, int at, int count) {
    // Compare the array with itself shifted by one: the first difference is where the run ends.
    int same = Arrays.mismatch(levels, at, count - 1, levels, at + 1, count);
    return same < 0 ? count : at + same + 1;
  }

  private static boolean startsRun(int[] ids, int at, int count) {
    return at + SHORTEST_RUN <= count
        && ((ids[at] ^ ids[at + 1])
                | (ids[at] ^ ids[at + GROUP])
                | (ids[at] ^ ids[at + SHORTEST_RUN - 1]))
            == 0
        && endOfRun(ids, at, at + SHORTEST_RUN) == at + SHORTEST_RUN;
  }

  private static int endOfRun(int[] ids, int at, int count) {
    int end = at + 1;
    while (end < count && ids[end] == ids[at]) {
      end++;
    }
    return end;
  }

  private static void writeRun(int value, int length, int width, ByteSink out) {
    writeVarint(length << 1, out);
    for (int shift = 0; shift < width; shift += Byte.SIZE) {
      out.write(value >>> shift);
    }
  }

  private static void packLevels(byte[] levels, int from, int to, int width, ByteSink out) {
    byte[] bytes = startPacked((to - from) / GROUP, width, out);
    int size = out.size();
    for (int at = from; at < to; at += GROUP, size += width) {
      Bytes.putWord(bytes, size, pack(Bytes.word(levels, at), width));
    }
    out.resize(size);
  }

  /**
   * Packs the low {@code width} bits of each of eight bytes together. It joins the bytes into
   * pairs, the pairs into fours, and the fours into one value.
   */
  private static long pack(long eight, int width) {
    long pairs = (eight & 0x00FF00FF00FF00FFL) | (eight & 0xFF00FF00FF00FF00L) >>> (8 - width);
    long fours = (pairs & 0x0000FFFF0000FFFFL) | (pairs & 0xFFFF0000FFFF0000L) >>> (16 - 2 * width);
    return (fours & 0xFFFFFFFFL) | (fours >>> 32) << (4 * width);
  }

  private static void packIds(int[] ids, int from, int to, int width, ByteSink out) {
    byte[] bytes = startPacked((to - from) / GROUP, width, out);
    int size = out.size();
    long pending = 0;
    int bits = 0;
    // Two ids plus up to 7 pending bits always fit in a long, since a dictionary has far fewer than
    // 2^28 entries.
    for (int at = from; at < to; at += 2) {
      pending |= (ids[at] | (long) ids[at + 1] << width) << bits;
      bits += 2 * width;
      Bytes.putWord(bytes, size, pending);
      size += bits >>> 3;
      pending >>>= bits & ~7;
      bits &= 7;
    }
    out.resize(size);
  }

  private static byte[] startPacked(int groups, int width, ByteSink out) {
    writeVarint(groups << 1 | 1, out);
    return out.reserve(groups * width);
  }

  static void writeVarint(int value, ByteSink out) {
    for (; value >>> 7 != 0; value >>>= 7) {
      out.write(value | 0x80);
    }
    out.write(value);
  }
}
