package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.core.tape.Bytes;
import java.util.Arrays;

/**
 * Decodes Parquet's <a
 * href="https://parquet.apache.org/docs/file-format/data-pages/encodings/#run-length-encoding--bit-packing-hybrid-rle--3">hybrid
 * of run-length encoding and bit packing</a>, which holds levels, booleans and dictionary ids.
 * parquet-column's decoder gives one value for each call, and takes memory for a run of any length
 * that the page claims.
 */
final class RleDecoder implements LevelDecoder {
  private static final int GROUP = 8;

  private final byte[] bytes;
  private final int end;
  private final int width;
  private final long mask;

  /** The offset of the next run's header. */
  private int at;

  // The current run has `left` more values. In a bit-packed run, `bit` is the position of the next
  // one. In any other run, `bit` is -1 and each value is `repeated`.
  private int left;
  private long bit;
  private int repeated;

  /** Starts at the first run of a slice of a padded buffer. Each value has {@code width} bits. */
  RleDecoder(byte[] bytes, int start, int end, int width) {
    check(width >= 0 && width <= Integer.SIZE, "a page has a wrong bit width");
    this.bytes = bytes;
    this.end = end;
    this.width = width;
    at = start;
    mask = (1L << width) - 1;
  }

  /** Returns a decoder of booleans in PLAIN encoding, which is one packed run with no header. */
  static RleDecoder ofPlainBits(byte[] bytes, int start, int end) {
    RleDecoder decoder = new RleDecoder(bytes, start, end, 1);
    decoder.startPackedRun(end - start);
    return decoder;
  }

  @Override
  public void read(byte[] out, int from, int count) {
    for (int i = from, to = from + count; i < to; ) {
      int runEnd = i + take(to - i);
      if (bit < 0) {
        Arrays.fill(out, i, runEnd, (byte) repeated);
        i = runEnd;
      }
      for (; i < runEnd; i++) {
        out[i] = (byte) unpack();
      }
    }
  }

  /** Decodes the next {@code count} values into the start of an array. */
  void read(int[] out, int count) {
    for (int i = 0; i < count; ) {
      int runEnd = i + take(count - i);
      if (bit < 0) {
        Arrays.fill(out, i, runEnd, repeated);
        i = runEnd;
      }
      for (; i < runEnd; i++) {
        out[i] = unpack();
      }
    }
  }

  private int unpack() {
    int value = (int) (Bytes.word(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask);
    bit += width;
    return value;
  }

  /** Claims up to {@code wanted} values of one run, and returns how many there are. */
  private int take(int wanted) {
    while (left == 0) {
      startRun();
    }
    int count = Math.min(left, wanted);
    left -= count;
    return count;
  }

  private void startRun() {
    long header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      check(at < end && shift < Integer.SIZE, "a page has fewer values than its header says");
      next = bytes[at++];
      header |= (long) (next & 0x7F) << shift;
    }
    if ((header & 1) == 1) {
      startPackedRun(header >>> 1);
      return;
    }
    int valueBytes = (width + Byte.SIZE - 1) / Byte.SIZE;
    check(valueBytes <= end - at, "a page has fewer values than its header says");
    repeated = (int) (Bytes.word(bytes, at) & mask);
    at += valueBytes;
    left = (int) Math.min(Integer.MAX_VALUE, header >>> 1);
    bit = -1;
  }

  /** Starts a run of groups of eight values. Some writers leave out the last group's padding. */
  private void startPackedRun(long groups) {
    long size = Math.min(groups * width, end - at);
    left =
        (int) Math.min(Integer.MAX_VALUE, width == 0 ? groups * GROUP : size * Byte.SIZE / width);
    bit = (long) at * Byte.SIZE;
    at += (int) size;
  }
}
