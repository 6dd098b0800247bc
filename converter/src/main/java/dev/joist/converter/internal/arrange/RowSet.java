package dev.joist.converter.internal.arrange;

import dev.joist.inference.spi.tape.Records;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Some rows of the input, by their numbers: one bit a row. */
public final class RowSet {
  private static final int PAGE_BITS = 20;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final List<BitSet> pages = new ArrayList<>();
  private long size;
  private long nextRow;

  public long size() {
    return size;
  }

  /** Takes the next rows of the input, and returns those that are not in the set. */
  public Records takeOthers(List<Records> runs) {
    Records others = new Records();
    for (Records run : runs) {
      for (int record = 0; record < run.count(); record++, nextRow++) {
        if (!page(nextRow).get((int) nextRow & IN_PAGE)) {
          others.add(run.token(record), run.start(record), run.end(record));
        }
      }
    }
    return others;
  }

  void add(long row) {
    page(row).set((int) row & IN_PAGE);
    size++;
  }

  private BitSet page(long row) {
    while (pages.size() <= row >>> PAGE_BITS) {
      pages.add(new BitSet());
    }
    return pages.get((int) (row >>> PAGE_BITS));
  }
}
