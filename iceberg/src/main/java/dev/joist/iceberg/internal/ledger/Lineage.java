package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * The loads that a table's current snapshot descends from. Loads that were rolled back are not
 * among them.
 *
 * @param head the latest commit of the latest load that the current snapshot descends from
 * @param picked the commits of the loads that were cherry-picked after {@code head}
 */
record Lineage(Optional<LedgerCommit> head, List<LedgerCommit> picked) {
  static final Lineage NONE = new Lineage(Optional.empty(), List.of());

  /** Finds a table's lineage. {@code chain} is null if the table has no ledger. */
  static Lineage of(TableMetadata table, @Nullable CommitChain chain, StorageIO io)
      throws IOException {
    if (chain != null && descendsPlainlyFrom(table, chain.latest())) {
      return new Lineage(Optional.of(chain.latest()), List.of());
    }
    return search(table, chain == null ? List.of() : chain.all(), io);
  }

  private static boolean isOfALoad(Snapshot snapshot) {
    return summaryOf(snapshot).containsKey(Ledger.LOAD_ID);
  }

  /** Returns the numbers of the commits whose rows count. */
  CommitNumbers inEffect() {
    CommitNumbers numbers = head.map(LedgerCommit::inEffect).orElse(CommitNumbers.NONE);
    for (LedgerCommit commit : picked) {
      numbers = numbers.with(commit.number());
    }
    return numbers;
  }

  /**
   * Returns whether no other load and no cherry-pick lies between a commit and the current
   * snapshot. That is the usual case, and it needs no other commit to be read.
   */
  private static boolean descendsPlainlyFrom(TableMetadata table, LedgerCommit latest) {
    for (long id : SnapshotUtil.ancestorIds(table.currentSnapshot(), table::snapshot)) {
      Snapshot snapshot = table.snapshot(id);
      if (snapshot.snapshotId() == latest.snapshot()) {
        return true;
      }
      if (isOfALoad(snapshot)
          || summaryOf(snapshot).containsKey(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP)) {
        return false;
      }
      if (Objects.equals(snapshot.parentId(), latest.snapshot())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Follows the current snapshot's parents back to the latest load. {@code commits} are all the
   * commits to the {@link Ledger} (the table's record of its loads), the oldest first.
   */
  private static Lineage search(TableMetadata table, List<LedgerCommit> commits, StorageIO io) {
    Map<Long, LedgerCommit> bySnapshot = new HashMap<>();
    commits.forEach(commit -> bySnapshot.put(commit.snapshot(), commit));
    Deque<TableMetadata.MetadataLogEntry> older =
        new ArrayDeque<>(commits.isEmpty() ? List.of() : table.previousFiles());
    TableMetadata known = table;
    List<LedgerCommit> picked = new ArrayList<>();
    Snapshot child = null;
    Long id = table.currentSnapshot() == null ? null : table.currentSnapshot().snapshotId();
    while (id != null && !bySnapshot.containsKey(id)) {
      // An expired snapshot may still be listed in an older metadata file.
      while (known.snapshot(id) == null && !older.isEmpty()) {
        known = io.readMetadata(older.removeLast().file()).orElse(known);
      }
      Snapshot snapshot = known.snapshot(id);
      if (snapshot == null) {
        break;
      }
      String source = summaryOf(snapshot).get(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP);
      if (source != null) {
        commits.stream()
            .filter(commit -> commit.snapshot() == Long.parseLong(source))
            .forEach(picked::add);
      }
      if (isOfALoad(snapshot)) {
        throw new DamagedLedger("it lacks the load that made snapshot " + id);
      }
      child = snapshot;
      id = snapshot.parentId();
    }
    // If the walk ended without reaching a load, because snapshots expired or the table was
    // replaced, assume that there was no rollback. The head is then the latest load that is older
    // than child, the oldest snapshot that the walk reached. There is one exception. Say child has
    // sequence number 8, and its expired parent is not a load. A load with number 7 is not that
    // parent, and no snapshot fits between 7 and 8, so that load must have been rolled back. Only
    // loads below 7 count then.
    long before = child == null ? 0 : child.sequenceNumber() - (id == null ? 0 : 1);
    Optional<LedgerCommit> head =
        Optional.ofNullable(id)
            .map(bySnapshot::get)
            .or(
                () ->
                    commits.stream()
                        .filter(commit -> commit.sequence() < before)
                        .max(
                            Comparator.comparingLong(LedgerCommit::sequence)
                                .thenComparingLong(LedgerCommit::number)));
    return new Lineage(head, picked);
  }

  private static Map<String, String> summaryOf(Snapshot snapshot) {
    return Objects.requireNonNullElse(snapshot.summary(), Map.of());
  }
}
