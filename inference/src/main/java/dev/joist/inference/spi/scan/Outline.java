package dev.joist.inference.spi.scan;

import dev.joist.inference.spi.shape.Tally;
import java.io.Serializable;

/** What stands at the top level of a stretch of one file. */
public final class Outline implements Serializable {
  private static final long serialVersionUID = 1L;

  final Tally lists = new Tally();
  long bareRecords;

  void merge(Outline later) {
    lists.merge(later.lists);
    bareRecords += later.bareRecords;
  }

  /** Returns whether there is a list, and anything beside it. */
  boolean hasListAmongOthers() {
    return !lists.isEmpty() && lists.count() + bareRecords > 1;
  }
}
