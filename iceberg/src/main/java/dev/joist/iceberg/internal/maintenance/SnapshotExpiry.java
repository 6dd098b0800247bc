package dev.joist.iceberg.internal.maintenance;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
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
 * @param dropsSchemas whether the schemas and partition specs that no snapshot uses go too
 */
record SnapshotExpiry(
    TableMetadata before, int kept, long olderThan, long oldest, boolean dropsSchemas)
    implements TableChange<Optional<TableMetadata>> {
  /**
   * How many snapshots to keep. The table's {@code history.expire.*} properties can keep more.
   *
   * @param count 0 to keep all
   * @param waitsForBatch whether snapshots are expired in batches, so that most loads expire
   *     nothing. For example, a table that keeps 100 snapshots is then due only when it has more
   *     than 150.
   */
  record Retention(int count, boolean waitsForBatch) {}

  /** Returns a change that expires old snapshots, or an empty change if no expiry is due. */
  static TableChange<Optional<TableMetadata>> of(
      TableState state, Retention retention, boolean dropsSchemas) {
    TableChange<Optional<TableMetadata>> none = TableChange.none(Optional.empty());
    TableMetadata table = state.metadata();
    if (table == null || !OwnedFileDeleter.mayDeleteFrom(table)) {
      return none;
    }
    int kept =
        Math.max(retention.count, table.propertyAsInt(TableProperties.MIN_SNAPSHOTS_TO_KEEP, 1));
    long tolerated = (long) kept + (retention.waitsForBatch ? kept / 2 : 0);
    List<Long> history = SnapshotUtil.ancestorIds(table.currentSnapshot(), table::snapshot);
    // Snapshots that were rolled back are no ancestors. They expire with the next batch of
    // ancestors.
    int count = retention.waitsForBatch ? history.size() : table.snapshots().size();
    if (retention.count <= 0 || history.isEmpty() || count <= tolerated) {
      return none;
    }
    long olderThan =
        table.snapshot(history.get(Math.min(kept, history.size()) - 1)).timestampMillis();
    if (table.properties().containsKey(TableProperties.MAX_SNAPSHOT_AGE_MS)) {
      olderThan =
          Math.min(
              olderThan,
              System.currentTimeMillis()
                  - table.propertyAsLong(TableProperties.MAX_SNAPSHOT_AGE_MS, 0));
      if (retention.waitsForBatch
          && table.snapshot(history.get((int) tolerated)).timestampMillis() >= olderThan) {
        return none;
      }
    }
    return new SnapshotExpiry(
        table,
        kept,
        olderThan,
        history.get(history.size() - 1),
        dropsSchemas && !hasEqualityDeletes(table));
  }

  /**
   * An equality delete still applies once its column is dropped. Readers then find the column in an
   * old schema, which no snapshot may name any more.
   */
  private static boolean hasEqualityDeletes(TableMetadata table) {
    return table.snapshots().stream()
        .map(Snapshot::summary)
        .filter(Objects::nonNull)
        .anyMatch(
            summary ->
                !summary.getOrDefault(SnapshotSummary.TOTAL_EQ_DELETES_PROP, "0").equals("0"));
  }

  @Override
  public void stage(PinnedTransaction attempt) {
    attempt
        .transaction()
        .expireSnapshots()
        .retainLast(kept)
        .expireOlderThan(olderThan)
        .cleanExpiredMetadata(dropsSchemas)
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
