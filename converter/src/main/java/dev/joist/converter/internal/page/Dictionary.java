package dev.joist.converter.internal.page;

import dev.joist.converter.internal.column.FieldBuffer;
import dev.joist.converter.internal.column.Ints;
import dev.joist.converter.internal.column.Physical;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.Bytes;
import java.util.concurrent.ThreadLocalRandom;

/** The distinct values of one column chunk, numbered in the order first seen. */
final class Dictionary {
  private static final int MOST_BYTES = 2 << 20;

  /** A dictionary pays if its values come about this often each. */
  private static final int LEAST_REPEATS = 3;

  /** Until this share of the values is distinct, what comes later may still repeat them all. */
  private static final int PATIENCE = 32;

  private static final int FIRST_TABLE_SIZE = 256;
  private static final int HEAD_BYTES = 2 * Long.BYTES;

  // Each place of the table is three words: the first 16 bytes of a value, then its length and id.
  private static final int STRIDE = 3;

  private final long seed = ThreadLocalRandom.current().nextLong();
  private final ByteSink entries = new ByteSink();
  private final Ints starts = new Ints();
  private long[] table = new long[0];
  private int mask;
  private int width;
  private long total;
  private long seen;

  /** Empties it for a chunk of {@code total} values. */
  void reset(Physical physical, long total) {
    this.total = total;
    width = physical.width();
    seen = 0;
    entries.resize(0);
    starts.resize(0);
    table = new long[FIRST_TABLE_SIZE * STRIDE];
    mask = FIRST_TABLE_SIZE - 1;
  }

  int size() {
    return starts.size();
  }

  /** Returns the entries in PLAIN encoding. */
  ByteSink entries() {
    return entries;
  }

  /** Appends the id of each value. Returns false, having done only some, if it does not pay. */
  boolean encode(FieldBuffer buffer, Ints out) {
    byte[] values = buffer.values().array();
    int first = out.size();
    int count = buffer.count();
    int[] ids = out.resize(first + count);
    for (int i = 0, at = 0; i < count; i++) {
      int length = width != 0 ? width : Bytes.int32(values, at);
      at += width != 0 ? 0 : Integer.BYTES;
      int id = idOf(values, at, length);
      if (id < 0) {
        return false;
      }
      ids[first + i] = id;
      at += length;
    }
    seen += count;
    return pays();
  }

  /**
   * Compares the distinct values so far with how many would have turned up by now, were they drawn
   * evenly from the largest set that still pays.
   */
  private boolean pays() {
    double largest = (double) total / LEAST_REPEATS;
    return size() <= total / PATIENCE || size() <= -largest * StrictMath.expm1(-seen / largest);
  }

  /** Returns a value's id, adding it if it is new; or -1 if there is no room for it. */
  private int idOf(byte[] values, int at, int length) {
    long head = Bytes.word(values, at) & Bytes.firstBytes(length);
    long tail = Bytes.word(values, at + Long.BYTES) & Bytes.firstBytes(length - Long.BYTES);
    for (int place = hash(values, at, length, head, tail) & mask; ; place = (place + 1) & mask) {
      long lengthAndId = table[place * STRIDE + 2];
      if (lengthAndId == 0) {
        return add(place, values, at, length, head, tail);
      }
      int id = (int) lengthAndId - 1;
      if (((table[place * STRIDE] ^ head)
                  | (table[place * STRIDE + 1] ^ tail)
                  | ((lengthAndId >>> 32) ^ length))
              == 0
          && (length <= HEAD_BYTES
              || Bytes.equal(values, at, entries.array(), starts.array()[id], length))) {
        return id;
      }
    }
  }

  private int hash(byte[] values, int at, int length, long head, long tail) {
    return length <= HEAD_BYTES
        ? (int) Bytes.mix(Bytes.mix(head ^ seed) ^ tail)
        : Bytes.hash(values, at, length, seed);
  }

  private int add(int place, byte[] values, int at, int length, long head, long tail) {
    if (length > MOST_BYTES - entries.size()) {
      return -1;
    }
    if (width == 0) {
      entries.writeInt32(length);
    }
    starts.add(entries.size());
    entries.write(values, at, length);
    table[place * STRIDE] = head;
    table[place * STRIDE + 1] = tail;
    table[place * STRIDE + 2] = (long) length << 32 | size();
    if (size() > mask / 4) {
      grow();
    }
    return size() - 1;
  }

  private void grow() {
    long[] old = table;
    mask = 2 * mask + 1;
    table = new long[(mask + 1) * STRIDE];
    for (int from = 0; from < old.length; from += STRIDE) {
      long lengthAndId = old[from + 2];
      if (lengthAndId != 0) {
        int start = starts.array()[(int) lengthAndId - 1];
        int place =
            hash(entries.array(), start, (int) (lengthAndId >>> 32), old[from], old[from + 1])
                & mask;
        while (table[place * STRIDE + 2] != 0) {
          place = (place + 1) & mask;
        }
        System.arraycopy(old, from, table, place * STRIDE, STRIDE);
      }
    }
  }
}
