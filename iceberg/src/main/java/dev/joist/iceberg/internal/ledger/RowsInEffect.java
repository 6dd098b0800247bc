package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.shaded.org.apache.commons.io.function.IOPredicate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link Ledger} that count for one version of a table: those of commits that were
 * made, and that the table's current snapshot descends from.
 *
 * @param chain null if the table has made no commit to its ledger
 */
record RowsInEffect(LedgerRows rows, @Nullable CommitChain chain, CommitNumbers numbers) {
  static final RowsInEffect NONE = new RowsInEffect(LedgerRows.NONE, null, CommitNumbers.NONE);

  /** How many rows are held at once by {@link #forEach}. */
  private static final int ROWS_PER_BLOCK = 50_000;

  /**
   * Returns whether these are the rows of an earlier version, with at most those of more commits on
   * top.
   */
  boolean extend(LedgerCommit earlier, CommitNumbers inEffectThen) throws IOException {
    return chain != null
        && chain.contains(earlier)
        && numbers.upTo(earlier.number()).equals(inEffectThen);
  }

  boolean isEmpty() {
    return numbers.ranges().isEmpty();
  }

  /**
   * Returns the rows that match a query and pass a test, the oldest first. For each lookup, only
   * its newest {@code commitsKept} commits are sure to be among them.
   */
  List<LedgerRow> newest(LedgerQuery query, int commitsKept, Predicate<LedgerRow> test)
      throws IOException {
    if (chain == null || isEmpty() || query.isEmpty()) {
      return List.of();
    }
    NewestRows newest =
        new NewestRows(commitsKept, row -> numbers.contains(row.commit()) && test.test(row));
    rows.find(query, newest);
    List<LedgerRow> found = new ArrayList<>(chain.committed(newest.rows()));
    // The newest rows of a lookup may all be those of failed attempts.
    Set<String> unanswered = new HashSet<>(newest.shortened());
    found.forEach(row -> unanswered.remove(row.lookup()));
    found.addAll(
        newest(
            LedgerQuery.of(unanswered),
            Integer.MAX_VALUE,
            row -> query.matches(row) && test.test(row)));
    found.sort(Comparator.comparingLong(LedgerRow::commit).thenComparing(LedgerRow::lookup));
    return found;
  }

  /** Passes on the rows that match a query and pass a test, in any order and in bounded memory. */
  void forEach(LedgerQuery query, IOPredicate<LedgerRow> test, LedgerRows.Taker taker)
      throws IOException {
    if (isEmpty() || query.isEmpty()) {
      return;
    }
    List<LedgerRow> block = new ArrayList<>();
    rows.find(
        query,
        row -> {
          if (numbers.contains(row.commit()) && test.test(row)) {
            block.add(row);
          }
          if (block.size() == ROWS_PER_BLOCK) {
            drain(block, taker);
          }
        });
    drain(block, taker);
  }

  private void drain(List<LedgerRow> block, LedgerRows.Taker taker) throws IOException {
    for (LedgerRow row : requireNonNull(chain).committed(block)) {
      taker.take(row);
    }
    block.clear();
  }
}
