package dev.joist.core.tape;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A list of records on a {@link Tape}. For each record it holds the first token, and the start and
 * end offsets of the record's text in the tape's source.
 */
public final class Records {
  private static final int STRIDE = 3;

  private int[] entries = new int[4 * STRIDE];
  private int count;
  private final BitSet tombstones = new BitSet(0);

  public int count() {
    return count;
  }

  public int token(int record) {
    return entries[record * STRIDE];
  }

  public int start(int record) {
    return entries[record * STRIDE + 1];
  }

  public int end(int record) {
    return entries[record * STRIDE + 2];
  }

  public void add(int token, int start, int end) {
    int at = count++ * STRIDE;
    if (at == entries.length) {
      entries = Arrays.copyOf(entries, at * 4);
    }
    entries[at] = token;
    entries[at + 1] = start;
    entries[at + 2] = end;
  }

  /**
   * Points a record at another token, such as that of a rewritten copy. The offsets of its text
   * stay the same.
   */
  public void replace(int record, int token) {
    entries[record * STRIDE] = token;
  }

  /** Removes the record at this index and all records after it. */
  public void truncate(int record) {
    count = record;
    tombstones.clear(record, Math.max(record, tombstones.length()));
  }

  /** Appends one record of another list, with its tombstone mark. */
  public void add(Records other, int record) {
    tombstones.set(count, other.isTombstone(record));
    add(other.token(record), other.start(record), other.end(record));
  }

  /**
   * Marks the last record as a tombstone. A tombstone names a key to delete, and is not written as
   * a row.
   */
  public void markTombstone() {
    tombstones.set(count - 1);
  }

  public boolean isTombstone(int record) {
    return tombstones.get(record);
  }

  public int tombstones() {
    return tombstones.cardinality();
  }
}
