package dev.joist.iceberg.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.catalog.StorageIO;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;

/**
 * Finds the last load that a table's current snapshot descends from. A rollback leaves later ones
 * behind.
 */
final class Lineage {
  private Lineage() {}

  /** Takes the ledger's loads, the oldest first. */
  static Optional<Commit> head(TableMetadata table, List<Commit> commits, StorageIO io) {
    Map<Long, Commit> bySnapshot = new HashMap<>();
    commits.forEach(commit -> bySnapshot.put(commit.snapshot(), commit));
    Deque<TableMetadata.MetadataLogEntry> older =
        new ArrayDeque<>(commits.isEmpty() ? List.of() : table.previousFiles());
    TableMetadata known = table;
    Snapshot child = null;
    Long id = table.currentSnapshot() == null ? null : table.currentSnapshot().snapshotId();
    while (id != null && !bySnapshot.containsKey(id)) {
      // A snapshot that has expired is still in the metadata from before.
      while (known.snapshot(id) == null && !older.isEmpty()) {
        known = read(older.removeLast().file(), io).orElse(known);
      }
      Snapshot snapshot = known.snapshot(id);
      if (snapshot == null) {
        // No trace is left of a rollback, so all that is older than this snapshot is taken to
        // count.
        long before = requireNonNull(child).sequenceNumber() - 1;
        return commits.stream()
            .filter(commit -> commit.sequence() < before)
            .reduce((earlier, later) -> later);
      }
      if (snapshot.summary() != null && snapshot.summary().containsKey(Ledger.LOAD_ID)) {
        throw new DamagedLedger("it lacks the load that made snapshot " + id);
      }
      child = snapshot;
      id = snapshot.parentId();
    }
    return Optional.ofNullable(id).map(bySnapshot::get);
  }

  private static Optional<TableMetadata> read(String location, StorageIO io) {
    try {
      return Optional.of(TableMetadataParser.read(io, location));
    } catch (NotFoundException removed) {
      return Optional.empty();
    }
  }
}
