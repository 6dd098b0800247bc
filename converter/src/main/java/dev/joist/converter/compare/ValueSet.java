package dev.joist.converter.compare;

import dev.joist.converter.column.Ints;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;

/**
 * A set of byte strings, numbered from 0 in the order in which they were added. The hash only finds
 * candidates: values are compared whole.
 */
final class ValueSet {

  private static final int FIRST_SLOTS = 1 << 4;

  private final ByteSink values = new ByteSink();

  /** Where each value starts, and where the last one ends. */
  private final Ints starts = new Ints();

  /**
   * An open-addressing table, at most half full. A slot has a hash in its high half, and the
   * value's number plus one in its low half.
   */
  private long[] slots = new long[FIRST_SLOTS];

  ValueSet() {
    starts.add(0);
  }

  int size() {
    return starts.size() - 1;
  }

  long bytes() {
    return values.size() + (long) Long.BYTES * slots.length;
  }

  /** Returns the value's number, or -1 if the set lacks it. */
  int indexOf(ByteSink value, int hash) {
    return (int) slots[slotOf(value, hash)] - 1;
  }

  /** Adds a value, and returns false if the set has it already. */
  boolean add(ByteSink value, int hash) {
    int slot = slotOf(value, hash);
    if (slots[slot] != 0) {
      return false;
    }
    values.writePadded(value.array(), 0, value.size());
    starts.add(values.size());
    slots[slot] = (long) hash << Integer.SIZE | size();
    if (2 * size() > slots.length) {
      grow();
    }
    return true;
  }

  private int slotOf(ByteSink value, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0
        && !(hashIn(slots[slot]) == hash && isEqual((int) slots[slot] - 1, value))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean isEqual(int index, ByteSink value) {
    int start = starts.array()[index];
    return starts.array()[index + 1] - start == value.size()
        && Bytes.equal(values.array(), start, value.array(), 0, value.size());
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long taken : old) {
      if (taken != 0) {
        int slot = hashIn(taken) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = taken;
      }
    }
  }

  private static int hashIn(long slot) {
    return (int) (slot >>> Integer.SIZE);
  }
}
