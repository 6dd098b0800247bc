package dev.joist.converter.reader;

import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * Which rows of a file to read, and how many at a time.
 *
 * @param rowGroups tests, by its index, whether a row group is to be read
 * @param deleted the positions in the file of the rows to leave out, counting from 0
 * @param batchBytes about how many bytes of values a batch should hold
 */
public record RowFilter(IntPredicate rowGroups, BitSet deleted, int batchBytes) {
  /** Small enough for a batch to stay in the processor's cache while it is printed or encoded. */
  private static final int USUAL_BATCH_BYTES = 1 << 19;

  public static RowFilter all() {
    return without(new BitSet());
  }

  public static RowFilter without(BitSet deleted) {
    return new RowFilter(group -> true, deleted, USUAL_BATCH_BYTES);
  }

  public RowFilter inRowGroups(IntPredicate chosen) {
    return new RowFilter(chosen, deleted, batchBytes);
  }

  public RowFilter inBatchesOfAtMost(long bytes) {
    return new RowFilter(rowGroups, deleted, (int) Math.min(batchBytes, bytes));
  }

  /** Returns which of some consecutive rows are deleted. Bit 0 stands for the first of them. */
  BitSet deletedAmong(long first, long count) {
    return first >= deleted.length()
        ? new BitSet()
        : deleted.get((int) first, (int) Math.min(deleted.length(), first + count));
  }
}
