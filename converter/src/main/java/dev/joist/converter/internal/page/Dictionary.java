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

  /**
   * How often each distinct value must occur, on average, for dictionary encoding to be worthwhile.
   */
  private static final int LEAST_REPEATS = 3;

  /**
   * Prevents an early fallback to PLAIN encoding, since the first values of a column chunk may all
   * be distinct and still repeat later. The repeat rate is ignored while the dictionary's entry
   * count is at most 1/32 of the chunk's value count.
   */
  private static final int ALWAYS_KEPT_DIVISOR = 32;

  /**
   * Below this many entries, the hash table is kept at most one eighth full, so that few lookups
   * need a second probe. A larger table is kept at most half full.
   */
  private static final int CACHED_ENTRIES = 1 << 12;

  private static final int INITIAL_CAPACITY = 256;

  /**
   * The longest string that is stored inline in {@link #keys}. An entry has 16 bytes there, and one
   * of them holds the string's length.
   */
  private static final int LONGEST_SHORT_STRING = 2 * Long.BYTES - 1;

  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  private final long seed = ThreadLocalRandom.current().nextLong() | 1;
  private final ByteSink entries = new ByteSink();

  /**
   * The offset of each entry in {@link #entries}. For a string, this is the offset of its length
   * prefix. One more offset marks the end of the last entry.
   */
  private final Ints starts = new Ints();

  /**
   * Two 64-bit words for each entry, called its head and tail. For a number or a string of up to 15
   * bytes, they hold the whole value. For a longer string they hold its hash and length, so a
   * lookup must also compare the string's bytes.
   */
  private long[] keys = new long[INITIAL_CAPACITY];

  /**
   * A hash table with linear probing. Each cell holds an entry's id plus one, or 0 if it is free.
   */
  private final Ints table = new Ints();

  private final ByteSink unused = new ByteSink();
  private final ByteSink used = new ByteSink();
  private int size;
  private int width;
  private long total;
  private long seen;

  /** Returns whether values of this type can be numbered, and take more room than their numbers. */
  static boolean suits(Physical physical) {
    return !physical.is(Physical.Name.BOOLEAN) && physical.width() <= 2 * Long.BYTES;
  }

  /** Empties the dictionary for a column chunk of {@code total} values. */
  void reset(Physical physical, long total) {
    this.total = total;
    width = physical.width();
    seen = 0;
    size = 0;
    entries.resize(0);
    starts.resize(1)[0] = 0;
    rehash(INITIAL_CAPACITY);
  }

  int size() {
    return size;
  }

  /** Returns the entries in PLAIN encoding. */
  ByteSink entries() {
    return entries;
  }

  /**
   * Appends the dictionary id of each value in the buffer. Returns false if the dictionary has
   * grown too large or has too few repeats to be worthwhile. The ids may then be incomplete.
   */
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
    return entries.size() <= MOST_BYTES && isWorthwhile();
  }

  /**
   * Updates {@code bounds} with the values that the ids in {@code list} stand for, visiting each
   * distinct value once.
   */
  void addEachOnce(Ints list, MinMax bounds) {
    byte[] absent = unused.reserve(size);
    Arrays.fill(absent, 0, size, (byte) 1);
    int[] ids = list.array();
    for (int i = 0, count = list.size(); i < count; i++) {
      absent[ids[i]] = 0;
    }
    // Copy the dictionary entries that the ids refer to. Entries first seen in the same page have
    // consecutive ids, so each run of consecutive ids is copied at once.
    int[] at = starts.array();
    used.resize(0);
    for (int id = 0; id < size; id++) {
      // A page uses few entries of a large dictionary, so pass over the others eight at a time.
      while (id + Long.BYTES < size && Bytes.word(absent, id) == Bytes.EACH_BYTE) {
        id += Long.BYTES;
      }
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
   * Predicts from the values seen so far whether the dictionary will end with at most {@code total
   * / LEAST_REPEATS} entries, which makes it worthwhile. The formula gives the number of distinct
   * values to expect by now, if values were drawn at random from a set of exactly that size. Having
   * more than that predicts too large a dictionary.
   */
  private boolean isWorthwhile() {
    double largest = (double) total / LEAST_REPEATS;
    return size <= total / ALWAYS_KEPT_DIVISOR
        || size <= -largest * StrictMath.expm1(-seen / largest);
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

  /**
   * Writes the id of each string into {@code ids}. Stops and returns false at a long string that
   * would take the dictionary past {@link #MOST_BYTES}.
   */
  private boolean encodeStrings(byte[] values, int[] ids, int first, int end) {
    for (int i = first, at = 0, before = 0, id = 0; i < end; i++) {
      int length = Bytes.int32(values, at);
      int text = at + Integer.BYTES;
      if (length <= LONGEST_SHORT_STRING) {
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

  /**
   * Returns the id of a number or short string, which {@code head} and {@code tail} hold in full.
   * Adds the value if it is new.
   */
  private int idOf(long head, long tail, int last, byte[] values, int at, int length) {
    // Try the previous id first: sorted or unnested rows repeat a value many times in a row, and a
    // lookup in a large table is slow.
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
    // Store the length negated, so that a long string's key can never equal a short string's key. A
    // short string's tail is never negative.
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
