package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Collects, for each lookup, the rows of its newest commits. A log that is loaded every minute has
 * a million rows under one lookup after a year, of which only the last few matter.
 */
final class NewestRows implements LedgerRows.Taker {
  private final int commitsKept;
  private final Predicate<LedgerRow> test;
  private final Map<String, NavigableMap<Long, Set<LedgerRow>>> byLookup = new HashMap<>();
  private final Set<String> shortened = new HashSet<>();

  /** Creates a collector of the rows that pass a test. */
  NewestRows(int commitsKept, Predicate<LedgerRow> test) {
    this.commitsKept = commitsKept;
    this.test = test;
  }

  @Override
  public void take(LedgerRow row) {
    if (wants(row.lookup(), row.commit()) && test.test(row)) {
      NavigableMap<Long, Set<LedgerRow>> byCommit =
          byLookup.computeIfAbsent(row.lookup(), lookup -> new TreeMap<>());
      byCommit.computeIfAbsent(row.commit(), commit -> new HashSet<>(2)).add(row);
      if (byCommit.size() > commitsKept) {
        byCommit.pollFirstEntry();
        shortened.add(row.lookup());
      }
    }
  }

  @Override
  public boolean wants(String lookup, long highestCommit) {
    NavigableMap<Long, Set<LedgerRow>> byCommit = byLookup.get(lookup);
    if (byCommit != null && byCommit.size() == commitsKept && highestCommit < byCommit.firstKey()) {
      shortened.add(lookup);
      return false;
    }
    return true;
  }

  List<LedgerRow> rows() {
    return byLookup.values().stream()
        .flatMap(byCommit -> byCommit.values().stream())
        .flatMap(Set::stream)
        .toList();
  }

  /** Returns the lookups of which older rows were left out. */
  Set<String> shortened() {
    return shortened;
  }
}
