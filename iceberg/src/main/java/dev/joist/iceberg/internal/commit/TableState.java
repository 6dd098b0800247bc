package dev.joist.iceberg.internal.commit;

import dev.joist.iceberg.internal.catalog.Connection;
import dev.joist.iceberg.internal.ledger.DamagedLedger;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.Place;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.jspecify.annotations.Nullable;

/** One version of a table, or the fact that there is no table yet. */
public final class TableState {
  private final Connection connection;
  private final @Nullable TableOperations operations;
  private final @Nullable TableMetadata metadata;
  private final Set<Place> places;
  private final @Nullable String batch;
  private @Nullable Ledger ledger;

  /**
   * Asks the catalog for the current version. Its ledger will know about these places and this
   * batch.
   */
  public TableState(Connection connection, Set<Place> places, @Nullable String batch)
      throws IOException {
    this.connection = connection;
    this.places = places;
    this.batch = batch;
    operations = connection.find().orElse(null);
    metadata = operations == null ? null : operations.current();
  }

  public Connection connection() {
    return connection;
  }

  /** Returns null if there is no table. */
  public @Nullable TableMetadata metadata() {
    return metadata;
  }

  /** Returns the id of the batch that the ledger was asked about; null for none. */
  public @Nullable String batch() {
    return batch;
  }

  /**
   * Reads the ledger, the first time that it is asked for.
   *
   * @throws DamagedLedger also if another loader has since merged the ledger's files. {@link
   *     Committer} then reads the table again.
   */
  public Ledger ledger() throws IOException {
    if (ledger == null) {
      ledger = Ledger.read(metadata, connection.io(), places, batch);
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
