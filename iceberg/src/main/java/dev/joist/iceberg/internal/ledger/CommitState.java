package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the last commit in effect left for the next one to carry on. A commit from before 0.4.0 left
 * nothing.
 */
record CommitState(Optional<SnapshotSettings> settings, Optional<String> evidence) {
  static final CommitState NONE = new CommitState(Optional.empty(), Optional.empty());

  static CommitState of(LedgerCommit commit, LedgerRows rows) throws IOException {
    String settings = Lookups.settings(commit.number());
    String evidence = Lookups.evidence(commit.number());
    Map<String, LedgerRow> found = new HashMap<>();
    rows.find(
        LedgerQuery.of(List.of(settings, evidence)).after(commit.number() - 1),
        row -> {
          if (row.attempt().equals(commit.attempt())) {
            found.put(row.lookup(), row);
          }
        });
    return new CommitState(
        Optional.ofNullable(found.get(settings)).map(LedgerLine::of).map(SnapshotSettings::of),
        Optional.ofNullable(found.get(evidence)).map(LedgerRow::details));
  }

  long deletionsAfter() {
    return settings.map(SnapshotSettings::deletionsAfter).orElse(0L);
  }

  String replacedWith() {
    return settings.map(SnapshotSettings::replacedWith).orElse("");
  }
}
