package dev.joist.converter.internal.arrange;

import dev.joist.converter.layout.Layout;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Evidence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The numbers of the rows that are kept under a key, as one bit for each row of the input. */
public final class Winners {
  private static final int PAGE_BITS = 20;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final List<BitSet> pages = new ArrayList<>();

  private long deletions;

  /** Counts a key whose winner leaves it without rows. */
  void addDeletion() {
    deletions++;
  }

  void add(long row) {
    while (pages.size() <= row >>> PAGE_BITS) {
      pages.add(new BitSet());
    }
    pages.get((int) (row >>> PAGE_BITS)).set((int) row & IN_PAGE);
  }

  public boolean contains(long row) {
    return row >>> PAGE_BITS < pages.size()
        && pages.get((int) (row >>> PAGE_BITS)).get((int) row & IN_PAGE);
  }

  /** Returns how many of the input's rows are kept, replaced and deleted. */
  public Result.Rows count(Evidence evidence) {
    return Layout.rowsOf(evidence, pages.stream().mapToLong(BitSet::cardinality).sum(), deletions);
  }
}
