package dev.joist.core.tape;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A list of parsed records whose tokens are on a {@link Tape}. For each record the list holds the
 * index of its first token, and the start and end offsets of its JSON text in the buffer that was
 * parsed.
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

  /** Returns whether a recipe made this row of the same record as the row before it. */
  public boolean continuesRecord(int record) {
    return record > 0 && start(record) == start(record - 1);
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
   * Changes a record's first token, for example to the first token of a transformed copy of the
   * record. The offsets of the record's original text stay the same.
   */
  public void replace(int record, int token) {
    entries[record * STRIDE] = token;
  }

  /** Removes the record at this index and all records after it. */
  public void truncate(int record) {
    count = record;
    tombstones.clear(record, Math.max(record, tombstones.length()));
  }

  /**
   * Appends one record of another list. If the record is marked as a {@linkplain #markTombstone
   * tombstone} (a deletion), the copy keeps that mark.
   */
  public void add(Records other, int record) {
    tombstones.set(count, other.isTombstone(record));
    add(other.token(record), other.start(record), other.end(record));
  }

  /**
   * Marks the last record as a tombstone. A tombstone holds the primary key of a row to delete, and
   * is not itself written as a row.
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
