package dev.joist.iceberg.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.catalog.StagedTable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg transaction on exactly one version of a table. Iceberg only prepares the new metadata.
 * {@link Committer} decides when to send the commit request to the catalog, and when to clean up
 * after a refusal.
 */
public final class PinnedTransaction {
  private final TableState base;
  private final TableOperations real;
  private final BaseTransaction transaction;

  private @Nullable TableMetadata prepared;

  /**
   * @param created the metadata of a table that is to be created; null if the table exists
   */
  private PinnedTransaction(
      TableState base, TableOperations real, @Nullable TableMetadata created) {
    this.base = base;
    this.real = real;
    String name = base.connection().name();
    TableOperations pinned = new PinnedTableOperations(real, base.metadata(), this::prepare);
    transaction =
        (BaseTransaction)
            (created == null
                ? Transactions.newTransaction(name, pinned)
                : Transactions.createTableTransaction(name, pinned, created));
  }

  /** Starts a transaction on a table that exists. */
  public static PinnedTransaction on(TableState base) {
    return new PinnedTransaction(base, requireNonNull(base.operations()), null);
  }

  /** Starts a transaction that creates a table, which the catalog has staged. */
  public static PinnedTransaction creating(TableState absent, StagedTable staged) {
    return new PinnedTransaction(absent, staged.operations(), staged.metadata());
  }

  /**
   * Starts a transaction on a new table that exists only in memory, for a dry run. The transaction
   * cannot be committed.
   */
  public static PinnedTransaction imagining(
      TableState absent, Schema schema, PartitionSpec spec, Map<String, String> properties) {
    TableMetadata imagined = TableMetadata.newTableMetadata(schema, spec, "nowhere", properties);
    LocationProvider locations = LocationProviders.locationsFor(imagined.location(), Map.of());
    return new PinnedTransaction(
        absent, new StaticTableOperations(imagined, absent.connection().io(), locations), imagined);
  }

  /** Returns the version of the table that the transaction started from. */
  public TableState base() {
    return base;
  }

  public Transaction transaction() {
    return transaction;
  }

  /** Returns the table's metadata with this transaction's updates so far. */
  public TableMetadata metadataSoFar() {
    return transaction.currentMetadata();
  }

  /**
   * Returns a read-only view of the table that includes this transaction's updates so far. Unlike
   * {@code Transaction.table()}, the view can be scanned.
   */
  public Table tableSoFar() {
    return new BaseTable(
        new StaticTableOperations(
            transaction.currentMetadata(),
            base.connection().io(),
            transaction.table().locationProvider()),
        base.connection().name());
  }

  boolean addsSnapshot() {
    Snapshot current = transaction.currentMetadata().currentSnapshot();
    return current != null && !Objects.equals(current.snapshotId(), base.snapshot());
  }

  /** Asks the catalog to commit. If this throws, the commit may still have happened. */
  void commit() {
    transaction.commitTransaction();
    if (prepared != null) {
      real.commit(base.metadata(), prepared);
    }
  }

  /** Deletes the manifests of a transaction that is known never to be committed. */
  void discard() {
    TableMetadata before = base.metadata();
    FileIO io = base.connection().io();
    List<String> ownFiles = new ArrayList<>();
    try {
      for (Snapshot snapshot : transaction.currentMetadata().snapshots()) {
        if (before == null || before.snapshot(snapshot.snapshotId()) == null) {
          snapshot.allManifests(io).stream()
              .filter(manifest -> manifest.snapshotId() == snapshot.snapshotId())
              .map(ManifestFile::path)
              .forEach(ownFiles::add);
          ownFiles.add(snapshot.manifestListLocation());
        }
      }
      ownFiles.forEach(io::deleteFile);
    } catch (UncheckedIOException | NotFoundException e) {
      // The remaining files are orphans that no reader sees. A failure to delete them must not mask
      // the outcome of the commit.
    }
  }

  private void prepare(TableMetadata next) {
    prepared = next;
  }
}
