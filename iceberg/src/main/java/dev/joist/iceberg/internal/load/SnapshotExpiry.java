package dev.joist.iceberg.internal.load;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.schema.JoistProperties;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Removes a table's old snapshots from its metadata, and deletes no file. Committing this change
 * returns the metadata from before the expiry, or empty if nothing was expired.
 *
 * @param kept how many of the newest snapshots stay in any case
 * @param olderThan the time, in epoch milliseconds, before which the other snapshots expire
 * @param oldest the id of the current snapshot's oldest ancestor. If the table no longer has this
 *     snapshot, the expiry was committed.
 */
record SnapshotExpiry(TableMetadata before, int kept, long olderThan, long oldest)
    implements TableChange<Optional<TableMetadata>> {
  /**
   * Returns a change that expires old snapshots, or an empty change if no expiry is due. Snapshots
   * are expired in batches, so that most loads expire nothing. For example, a table that is set to
   * keep 100 snapshots is due only when it has more than 150.
   */
  static TableChange<Optional<TableMetadata>> of(TableState state) {
    TableChange<Optional<TableMetadata>> none = TableChange.none(Optional.empty());
    TableMetadata table = state.metadata();
    if (table == null || !OwnedFileDeleter.mayDeleteFrom(table)) {
      return none;
    }
    int wanted = table.propertyAsInt(JoistProperties.SNAPSHOTS_KEPT, 0);
    int kept = Math.max(wanted, table.propertyAsInt(TableProperties.MIN_SNAPSHOTS_TO_KEEP, 1));
    List<Long> history = SnapshotUtil.ancestorIds(table.currentSnapshot(), table::snapshot);
    if (wanted <= 0 || history.size() <= (long) kept + kept / 2) {
      return none;
    }
    long olderThan = table.snapshot(history.get(kept - 1)).timestampMillis();
    if (table.properties().containsKey(TableProperties.MAX_SNAPSHOT_AGE_MS)) {
      olderThan =
          Math.min(
              olderThan,
              System.currentTimeMillis()
                  - table.propertyAsLong(TableProperties.MAX_SNAPSHOT_AGE_MS, 0));
      if (table.snapshot(history.get(kept + kept / 2)).timestampMillis() >= olderThan) {
        return none;
      }
    }
    return new SnapshotExpiry(table, kept, olderThan, history.get(history.size() - 1));
  }

  @Override
  public void stage(PinnedTransaction attempt) {
    attempt
        .transaction()
        .expireSnapshots()
        .retainLast(kept)
        .expireOlderThan(olderThan)
        .cleanupLevel(ExpireSnapshots.CleanupLevel.NONE)
        .commit();
  }

  @Override
  public Optional<TableMetadata> receipt() {
    return Optional.of(before);
  }

  @Override
  public Optional<Optional<TableMetadata>> findIn(TableState table) {
    return table.metadata() != null && table.metadata().snapshot(oldest) == null
        ? Optional.of(receipt())
        : Optional.empty();
  }
}
