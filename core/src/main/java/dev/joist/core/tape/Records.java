package dev.joist.core.tape;

import java.util.Arrays;
import java.util.BitSet;

/** Some records of a tape: the first token of each, and its text in the source. */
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

  /** Puts another row, with the same text, in the place of a record. */
  public void replace(int record, int token) {
    entries[record * STRIDE] = token;
  }

  /** Takes back every record from this one on. */
  public void truncate(int record) {
    count = record;
    tombstones.clear(record, Math.max(record, tombstones.length()));
  }

  /** Adds one of the records of another run. */
  public void add(Records other, int record) {
    tombstones.set(count, other.isTombstone(record));
    add(other.token(record), other.start(record), other.end(record));
  }

  /** Marks the last record as a tombstone: one that names a key to delete, and is no row. */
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
