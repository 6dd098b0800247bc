package dev.joist.iceberg.internal.commit;

import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.ledger.KnownEntries;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.Place;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.jspecify.annotations.Nullable;

/** One version of a table, or the fact that there is no table yet. */
public final class TableState {
  private final CatalogConnection connection;
  private final @Nullable TableOperations operations;
  private final @Nullable TableMetadata metadata;
  private final Set<Place> places;
  private final KnownEntries known;
  private final @Nullable String batch;
  private @Nullable Ledger ledger;

  /**
   * Reads the table's current version from the catalog. The table's {@link #ledger} (its record of
   * what it has loaded) can be large, so only the entries for the file URIs in {@code places} and
   * the batch id {@code batch} are kept in memory.
   */
  public TableState(CatalogConnection connection, Set<Place> places, @Nullable String batch)
      throws IOException {
    this(connection, places, new KnownEntries(), batch);
  }

  /**
   * Like the other constructor, for a caller that reads the table again and again. {@code known} is
   * kept up to date.
   */
  public TableState(
      CatalogConnection connection, Set<Place> places, KnownEntries known, @Nullable String batch)
      throws IOException {
    this.known = known;
    this.connection = connection;
    this.places = places;
    this.batch = batch;
    operations = connection.find().orElse(null);
    metadata = operations == null ? null : operations.current();
  }

  /** Reads the table's current version for a caller that has no input to look up in the ledger. */
  public static TableState of(CatalogConnection connection) throws IOException {
    return new TableState(connection, Set.of(), null);
  }

  public CatalogConnection connection() {
    return connection;
  }

  /** Returns the table's metadata, or null if the table does not exist. */
  public @Nullable TableMetadata metadata() {
    return metadata;
  }

  /** Returns the metadata of a table that must exist. */
  public TableMetadata existing() {
    if (metadata == null) {
      throw new JoistException(
          "there is no table " + connection.address() + connection.address().place());
    }
    return metadata;
  }

  /** Returns the batch id that the ledger is searched for, or null if the load has no batch id. */
  public @Nullable String batch() {
    return batch;
  }

  /**
   * Returns the ledger, which records the files and batches that this version has loaded. The first
   * call reads it from storage.
   *
   * @throws DamagedLedger if a ledger file is damaged or missing. This can also happen to a healthy
   *     table, if another loader has just compacted the ledger and deleted its old files. {@link
   *     Committer} therefore reads the table again after this exception.
   */
  public Ledger ledger() throws IOException {
    if (ledger == null) {
      ledger = Ledger.read(metadata, connection, places, known, batch);
    }
    return ledger;
  }

  /** Returns the id of the current snapshot; null if there is none. */
  public @Nullable Long snapshot() {
    return metadata == null || metadata.currentSnapshot() == null
        ? null
        : metadata.currentSnapshot().snapshotId();
  }

  /** Returns whether two versions have the same current snapshot. */
  public boolean hasSameRows(TableState other) {
    return (metadata == null) == (other.metadata == null)
        && Objects.equals(snapshot(), other.snapshot());
  }

  /**
   * Returns whether this version is {@code earlier} or a later version of the same table, going by
   * the table's UUID and last sequence number. Always true if the table did not exist at the
   * earlier read.
   */
  boolean isAtOrAfter(TableState earlier) {
    return earlier.metadata == null
        || (metadata != null
            && Objects.equals(metadata.uuid(), earlier.metadata.uuid())
            && metadata.lastSequenceNumber() >= earlier.metadata.lastSequenceNumber());
  }

  boolean isSameVersion(TableState other) {
    return Objects.equals(version(), other.version());
  }

  @Nullable TableOperations operations() {
    return operations;
  }

  private @Nullable String version() {
    return metadata == null ? null : metadata.metadataFileLocation();
  }
}
