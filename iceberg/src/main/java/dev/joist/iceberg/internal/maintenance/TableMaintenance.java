package dev.joist.iceberg.internal.maintenance;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.compact.Compaction;
import dev.joist.iceberg.internal.compact.CompactionOptions;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.BadRequestException;
import org.jspecify.annotations.Nullable;

/**
 * The steps of maintenance for one Iceberg table, which may be a ledger table. No step changes a
 * row. If the process is killed partway, a later run finishes the work.
 */
final class TableMaintenance {
  /** How often a compaction that fails is planned, as long as other writers change the table. */
  private static final int MOST_COMPACTIONS = 5;

  private final CatalogConnection connection;

  /**
   * The metadata files of the versions that were read. They may since have left the metadata log.
   */
  private final Set<String> metadataFiles = new HashSet<>();

  private final TableMetadata first;
  private TableState now;
  private int snapshotsExpired;
  private int filesDeleted;

  /**
   * Starts at a table that exists. {@code earlier} is a version from before the caller's commits.
   */
  TableMaintenance(TableState table, @Nullable TableMetadata earlier) {
    connection = table.connection();
    now = table;
    first = requireNonNull(table.metadata());
    Stream.of(earlier, first)
        .filter(version -> version != null && version.uuid().equals(first.uuid()))
        .flatMap(ReachableFiles::metadataFilesOf)
        .forEach(metadataFiles::add);
  }

  /** Returns the latest version that was read. */
  TableState state() {
    return now;
  }

  TableMetadata metadata() {
    return requireNonNull(now.metadata());
  }

  int snapshotsExpired() {
    return snapshotsExpired;
  }

  int filesDeleted() {
    return filesDeleted;
  }

  Compaction.Receipt compact(CompactionOptions options) throws IOException {
    if (!options.isThorough() && !Compaction.mayBeDue(metadata())) {
      return Compaction.Receipt.NOTHING;
    }
    for (int tries = 1; ; tries++) {
      Compaction.Receipt receipt =
          Committer.commit(this::read, table -> Compaction.plan(table, options));
      if (receipt.snapshot().isPresent()) {
        read();
        return receipt;
      }
      // No commit has shown that the plan's version is still current. So a file that could not be
      // read may only have been merged and expired by another writer.
      TableState plannedOn = now;
      if (receipt.failure().isEmpty()
          || tries == MOST_COMPACTIONS
          || read().hasSameRows(plannedOn)) {
        return receipt;
      }
    }
  }

  /** Expires snapshots, and deletes the files that only they or a dropped metadata file needed. */
  void expire(SnapshotExpiry.Retention retention) throws IOException {
    Optional<TableMetadata> beforeExpiry = Optional.empty();
    if (!SnapshotExpiry.of(now, retention, /* dropsSchemas= */ true).isEmpty()) {
      beforeExpiry = commitExpiry(retention);
      read();
    }
    TableMetadata table = metadata();
    Set<String> dropped = droppedMetadata(table);
    if (dropped.isEmpty() && beforeExpiry.isEmpty()) {
      return;
    }
    OwnedFileDeleter own = new OwnedFileDeleter(table, connection);
    List<TableMetadata> liveTables =
        Stream.concat(Stream.of(table), own.neighbours().stream()).toList();
    liveTables.stream().flatMap(ReachableFiles::metadataFilesOf).forEach(dropped::remove);
    filesDeleted += own.delete(dropped);
    if (beforeExpiry.isPresent()) {
      snapshotsExpired +=
          (int)
              beforeExpiry.get().snapshots().stream()
                  .filter(each -> table.snapshot(each.snapshotId()) == null)
                  .count();
      filesDeleted +=
          own.delete(ExpiredFiles.onlyIn(beforeExpiry.get(), liveTables, connection.io()));
    }
  }

  void removeOrphans() throws IOException {
    String location = metadata().location();
    OrphanFiles listing = new OrphanFiles(connection, location);
    // The loop of Committer reads the table again if another writer expires a snapshot meanwhile.
    List<StoragePath> orphans =
        Committer.commit(
            this::read,
            table ->
                TableChange.none(
                    OwnedFileDeleter.mayDeleteFrom(metadata())
                            && metadata().location().equals(location)
                        ? listing.in(metadata())
                        : List.of()));
    for (StoragePath orphan : orphans) {
      orphan.delete();
      filesDeleted++;
    }
  }

  private Optional<TableMetadata> commitExpiry(SnapshotExpiry.Retention retention)
      throws IOException {
    try {
      return Committer.commit(
          this::read, table -> SnapshotExpiry.of(table, retention, /* dropsSchemas= */ true));
    } catch (BadRequestException e) {
      // A REST catalog from before Iceberg 1.9 does not know the request to remove schemas.
      return Committer.commit(
          this::read, table -> SnapshotExpiry.of(table, retention, /* dropsSchemas= */ false));
    }
  }

  /**
   * Returns the metadata files that have left the table's metadata log. Returns none unless {@code
   * write.metadata.delete-after-commit.enabled} is set.
   */
  private Set<String> droppedMetadata(TableMetadata table) {
    Set<String> dropped = new HashSet<>();
    if (table.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)) {
      dropped.addAll(metadataFiles);
      ReachableFiles.metadataFilesOf(table).forEach(dropped::remove);
    }
    return dropped;
  }

  private TableState read() throws IOException {
    TableState latest = TableState.of(connection);
    if (latest.metadata() == null || !latest.metadata().uuid().equals(first.uuid())) {
      throw new StorageException("the table " + connection.name() + " is gone");
    }
    now = latest;
    ReachableFiles.metadataFilesOf(metadata()).forEach(metadataFiles::add);
    return latest;
  }
}
