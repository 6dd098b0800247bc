package dev.joist.converter.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The entries ({@link ValueEntry}) of some fields in all rows of a data set, wherever an engine
 * keeps them.
 */
public interface Values {
  /** Returns the entries in this process, fetching them if they are on a cluster. */
  ValueBuckets buckets() throws IOException;

  /**
   * Returns the entries that fail a comparison with each other, and with those of {@code others}.
   */
  default Offenders compare(Comparison comparison, List<Values> others) throws IOException {
    List<ValueBuckets> fetched = new ArrayList<>();
    for (Values other : others) {
      fetched.add(other.buckets());
    }
    return buckets().compareWith(comparison, fetched);
  }
}
