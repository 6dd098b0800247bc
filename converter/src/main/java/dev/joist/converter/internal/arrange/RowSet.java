package dev.joist.converter.internal.arrange;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A set of row numbers, stored as one bit for each row of the input. */
final class RowSet {
  private static final int PAGE_BITS = 20;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final List<BitSet> pages = new ArrayList<>();

  void add(long row) {
    while (pages.size() <= row >>> PAGE_BITS) {
      pages.add(new BitSet());
    }
    pages.get((int) (row >>> PAGE_BITS)).set((int) row & IN_PAGE);
  }

  boolean contains(long row) {
    return row >>> PAGE_BITS < pages.size()
        && pages.get((int) (row >>> PAGE_BITS)).get((int) row & IN_PAGE);
  }

  long size() {
    return pages.stream().mapToLong(BitSet::cardinality).sum();
  }
}
