package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.catalog.StorageIO;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;

/**
 * The loads that a table's current snapshot descends from. Loads that were rolled back are not
 * among them.
 *
 * @param head the id of the latest load that the current snapshot descends from; empty for none
 * @param picked the ids of the loads that were cherry-picked after {@code head}
 */
record Lineage(String head, List<String> picked) {

  /**
   * Follows the current snapshot's parents back to the latest load. {@code commits} are all the
   * loads in the {@link Ledger} (the table's record of its loads), the oldest first.
   */
  static Lineage of(TableMetadata table, List<CommittedLoad> commits, StorageIO io) {
    Map<Long, CommittedLoad> bySnapshot = new HashMap<>();
    commits.forEach(commit -> bySnapshot.put(commit.snapshot(), commit));
    Deque<TableMetadata.MetadataLogEntry> older =
        new ArrayDeque<>(commits.isEmpty() ? List.of() : table.previousFiles());
    TableMetadata known = table;
    List<String> picked = new ArrayList<>();
    Snapshot child = null;
    Long id = table.currentSnapshot() == null ? null : table.currentSnapshot().snapshotId();
    while (id != null && !bySnapshot.containsKey(id)) {
      // An expired snapshot may still be listed in an older metadata file.
      while (known.snapshot(id) == null && !older.isEmpty()) {
        known = read(older.removeLast().file(), io).orElse(known);
      }
      Snapshot snapshot = known.snapshot(id);
      if (snapshot == null) {
        break;
      }
      Map<String, String> summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
      Optional.ofNullable(summary.get(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP))
          .map(source -> bySnapshot.get(Long.valueOf(source)))
          .ifPresent(load -> picked.add(load.id()));
      if (summary.containsKey(Ledger.LOAD_ID)) {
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
    Optional<CommittedLoad> head =
        Optional.ofNullable(id)
            .map(bySnapshot::get)
            .or(
                () ->
                    commits.stream()
                        .filter(commit -> commit.sequence() < before)
                        .reduce((earlier, later) -> later));
    return new Lineage(head.map(CommittedLoad::id).orElse(""), picked);
  }

  private static Optional<TableMetadata> read(String location, StorageIO io) {
    try {
      return Optional.of(TableMetadataParser.read(io, location));
    } catch (NotFoundException removed) {
      return Optional.empty();
    }
  }
}
