package dev.joist.converter.internal.page;

import dev.joist.converter.column.FieldBuffer;
import dev.joist.converter.column.Ints;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** The distinct values of one column chunk, numbered in the order first seen. */
final class Dictionary {
  private static final int MOST_BYTES = 2 << 20;

  /** A dictionary pays if its values come about this often each. */
  private static final int LEAST_REPEATS = 3;

  /** Until this share of the values is distinct, what comes later may still repeat them all. */
  private static final int PATIENCE = 32;

  private static final int CACHED_ENTRIES = 1 << 12;
  private static final int FIRST_PLACES = 256;
  private static final int HEAD_BYTES = 2 * Long.BYTES;

  private final long seed = ThreadLocalRandom.current().nextLong() | 1;
  private final ByteSink entries = new ByteSink();
  private final Ints starts = new Ints();
  private final Ints lengths = new Ints();

  /** The first 16 bytes of each entry, which for most are all of it. */
  private final ByteSink heads = new ByteSink();

  /** Open addressing over each entry's id plus one. */
  private final Ints table = new Ints();

  private final ByteSink unused = new ByteSink();
  private final ByteSink used = new ByteSink();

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
    lengths.resize(0);
    heads.resize(0);
    rehash(FIRST_PLACES);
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
    int end = first + buffer.count();
    int[] ids = out.resize(end);
    int prefix = width == 0 ? Integer.BYTES : 0;
    for (int i = first, at = 0, before = 0; i < end; i++) {
      int length = prefix == 0 ? width : Bytes.int32(values, at);
      // Sorted or unnested rows bring a value many times in a row, and a large table is slow to
      // reach.
      boolean again =
          size() > CACHED_ENTRIES
              && i > first
              && Bytes.equal(values, at, values, before, prefix + length);
      before = at;
      at += prefix;
      ids[i] = again ? ids[i - 1] : idOf(values, at, length);
      if (ids[i] < 0) {
        return false;
      }
      at += length;
    }
    seen += buffer.count();
    return pays();
  }

  /** Adds to some bounds the entries that have these ids. */
  void addEachOnce(Ints ids, MinMax bounds) {
    byte[] absent = unused.reserve(size());
    Arrays.fill(absent, 0, size(), (byte) 1);
    for (int i = 0; i < ids.size(); i++) {
      absent[ids.array()[i]] = 0;
    }
    int prefix = width == 0 ? Integer.BYTES : 0;
    used.resize(0);
    for (int id = 0; id < size(); id++) {
      if (absent[id] == 0) {
        used.writePadded(
            entries.array(), starts.array()[id] - prefix, prefix + lengths.array()[id]);
      }
    }
    bounds.add(used.array(), used.size());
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
    int mask = table.size() - 1;
    for (int place = hash(values, at, length, head, tail) & mask; ; place = (place + 1) & mask) {
      int id = table.array()[place] - 1;
      if (id < 0) {
        return add(place, values, at, length, head, tail);
      }
      if (startsAlike(id, length, head, tail) && endsAlike(id, values, at, length)) {
        return id;
      }
    }
  }

  private boolean startsAlike(int id, int length, long head, long tail) {
    byte[] known = heads.array();
    long difference =
        (Bytes.word(known, id * HEAD_BYTES) ^ head)
            | (Bytes.word(known, id * HEAD_BYTES + Long.BYTES) ^ tail);
    return difference == 0 && lengths.array()[id] == length;
  }

  private boolean endsAlike(int id, byte[] values, int at, int length) {
    return length <= HEAD_BYTES
        || Bytes.equal(values, at, entries.array(), starts.array()[id], length);
  }

  private int hash(byte[] values, int at, int length, long head, long tail) {
    return length <= HEAD_BYTES
        ? (int) Bytes.mix(head + (tail + 1) * seed)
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
    lengths.add(length);
    entries.write(values, at, length);
    heads.writeWord(head);
    heads.writeWord(tail);
    table.array()[place] = size();
    if (size() > table.size() / 4) {
      rehash(table.size() * 4);
    }
    return size() - 1;
  }

  private void rehash(int size) {
    int[] places = table.resize(size);
    Arrays.fill(places, 0, size, 0);
    for (int id = 0; id < size(); id++) {
      long head = Bytes.word(heads.array(), id * HEAD_BYTES);
      long tail = Bytes.word(heads.array(), id * HEAD_BYTES + Long.BYTES);
      int place =
          hash(entries.array(), starts.array()[id], lengths.array()[id], head, tail) & (size - 1);
      while (places[place] != 0) {
        place = (place + 1) & (size - 1);
      }
      places[place] = id + 1;
    }
  }
}
