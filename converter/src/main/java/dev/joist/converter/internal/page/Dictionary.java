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

  /** Up to this many entries, the table is sparse enough that few values need a second place. */
  private static final int CACHED_ENTRIES = 1 << 12;

  private static final int FIRST_PLACES = 256;

  /** A string of this length shares its two words with its length. */
  private static final int SHORT = 2 * Long.BYTES - 1;

  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  private final long seed = ThreadLocalRandom.current().nextLong() | 1;
  private final ByteSink entries = new ByteSink();

  /** Where each entry starts, with its length if it has one; and where the last ends. */
  private final Ints starts = new Ints();

  /**
   * Two words for each entry, which are all of a number or a short string. A long string has its
   * length and hash there, and its bytes are compared too.
   */
  private long[] keys = new long[FIRST_PLACES];

  /** Open addressing over each entry's id plus one. */
  private final Ints table = new Ints();

  private final ByteSink unused = new ByteSink();
  private final ByteSink used = new ByteSink();
  private int size;
  private int width;
  private long total;
  private long seen;

  /** Empties it for a chunk of {@code total} values. */
  void reset(Physical physical, long total) {
    this.total = total;
    width = physical.width();
    seen = 0;
    size = 0;
    entries.resize(0);
    starts.resize(1)[0] = 0;
    rehash(FIRST_PLACES);
  }

  int size() {
    return size;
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
    if (width != 0) {
      encodeNumbers(values, ids, first, end);
    } else if (!encodeStrings(values, ids, first, end)) {
      return false;
    }
    seen += buffer.count();
    return entries.size() <= MOST_BYTES && pays();
  }

  /** Adds to some bounds the entries that have these ids. */
  void addEachOnce(Ints list, MinMax bounds) {
    byte[] absent = unused.reserve(size);
    Arrays.fill(absent, 0, size, (byte) 1);
    int[] ids = list.array();
    for (int i = 0, count = list.size(); i < count; i++) {
      absent[ids[i]] = 0;
    }
    // Entries that came in the same page lie side by side, and are copied as one.
    int[] at = starts.array();
    used.resize(0);
    for (int id = 0; id < size; id++) {
      int first = id;
      while (id < size && absent[id] == 0) {
        id++;
      }
      if (id > first) {
        used.writePadded(entries.array(), at[first], at[id] - at[first]);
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
    return size <= total / PATIENCE || size <= -largest * StrictMath.expm1(-seen / largest);
  }

  private void encodeNumbers(byte[] values, int[] ids, int first, int end) {
    int step = width;
    long headMask = Bytes.firstBytes(step);
    long tailMask = Bytes.firstBytes(step - Long.BYTES);
    for (int i = first, at = 0, id = 0; i < end; i++, at += step) {
      id =
          idOf(
              Bytes.word(values, at) & headMask,
              Bytes.word(values, at + Long.BYTES) & tailMask,
              id,
              values,
              at,
              step);
      ids[i] = id;
    }
  }

  /** Returns false at a string that no dictionary has room for. */
  private boolean encodeStrings(byte[] values, int[] ids, int first, int end) {
    for (int i = first, at = 0, before = 0, id = 0; i < end; i++) {
      int length = Bytes.int32(values, at);
      int text = at + Integer.BYTES;
      if (length <= SHORT) {
        long head = Bytes.word(values, text) & Bytes.firstBytes(length);
        long tail = Bytes.word(values, text + Long.BYTES) & Bytes.firstBytes(length - Long.BYTES);
        id =
            idOf(
                head, tail | (long) length << LENGTH_SHIFT, id, values, at, Integer.BYTES + length);
      } else if (length > MOST_BYTES - entries.size()) {
        return false;
      } else if (i == first || !Bytes.equal(values, at, values, before, Integer.BYTES + length)) {
        id = idOfLong(values, at, Integer.BYTES + length);
      }
      ids[i] = id;
      before = at;
      at = text + length;
    }
    return true;
  }

  /** Returns the id of a value that is all in its key, adding it if it is new. */
  private int idOf(long head, long tail, int last, byte[] values, int at, int length) {
    // Sorted or unnested rows bring a value many times in a row, and a large table is slow to
    // reach.
    if (size > CACHED_ENTRIES && hasKey(last, head, tail)) {
      return last;
    }
    int[] places = table.array();
    int mask = table.size() - 1;
    for (int place = hash(head, tail) & mask; ; place = (place + 1) & mask) {
      int id = places[place] - 1;
      if (id < 0) {
        return add(place, head, tail, values, at, length);
      }
      if (hasKey(id, head, tail)) {
        return id;
      }
    }
  }

  private int idOfLong(byte[] values, int at, int length) {
    long head = Bytes.hash(values, at, length, seed);
    // No short string's tail is negative.
    long tail = -length;
    int[] places = table.array();
    int mask = table.size() - 1;
    for (int place = hash(head, tail) & mask; ; place = (place + 1) & mask) {
      int id = places[place] - 1;
      if (id < 0) {
        return add(place, head, tail, values, at, length);
      }
      if (hasKey(id, head, tail)
          && Bytes.equal(values, at, entries.array(), starts.array()[id], length)) {
        return id;
      }
    }
  }

  private boolean hasKey(int id, long head, long tail) {
    return ((keys[2 * id] ^ head) | (keys[2 * id + 1] ^ tail)) == 0;
  }

  private int hash(long head, long tail) {
    return (int) Bytes.mix(head + (tail + 1) * seed);
  }

  private int add(int place, long head, long tail, byte[] values, int at, int length) {
    if (2 * size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * keys.length);
    }
    keys[2 * size] = head;
    keys[2 * size + 1] = tail;
    entries.writePadded(values, at, length);
    starts.add(entries.size());
    table.array()[place] = ++size;
    if (size > table.size() / (size < CACHED_ENTRIES ? 8 : 2)) {
      rehash(table.size() * 4);
    }
    return size - 1;
  }

  private void rehash(int count) {
    int[] places = table.resize(count);
    Arrays.fill(places, 0, count, 0);
    for (int id = 0; id < size; id++) {
      int place = hash(keys[2 * id], keys[2 * id + 1]) & (count - 1);
      while (places[place] != 0) {
        place = (place + 1) & (count - 1);
      }
      places[place] = id + 1;
    }
  }
}
