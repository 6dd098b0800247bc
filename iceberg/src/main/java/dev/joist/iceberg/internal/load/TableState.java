package dev.joist.iceberg.internal.load;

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

/**
 * A table and its ledger at one moment.
 *
 * @param operations null if there is no table yet
 */
record TableState(
    Connection connection,
    @Nullable TableOperations operations,
    @Nullable TableMetadata metadata,
    Ledger ledger,
    Set<Place> places,
    @Nullable String batch) {
  /** Looks at the table, and at what its ledger says of some places and a batch. */
  static TableState of(Connection connection, Set<Place> places, @Nullable String batch)
      throws IOException {
    String damaged = null;
    while (true) {
      TableOperations operations = connection.find().orElse(null);
      TableMetadata metadata = operations == null ? null : operations.current();
      try {
        return new TableState(
            connection,
            operations,
            metadata,
            Ledger.read(metadata, connection.io(), places, batch),
            places,
            batch);
      } catch (DamagedLedger e) {
        // It is only another loader's merge, unless the table stays as it is.
        if (metadata == null || metadata.metadataFileLocation().equals(damaged)) {
          throw e;
        }
        damaged = metadata.metadataFileLocation();
      }
    }
  }

  TableState again() throws IOException {
    return of(connection, places, batch);
  }

  boolean isSameVersion(TableState other) {
    return Objects.equals(version(), other.version());
  }

  boolean hasSameRows(TableState other) {
    return (metadata == null) == (other.metadata == null)
        && Objects.equals(snapshot(), other.snapshot());
  }

  @Nullable Long snapshot() {
    return metadata == null || metadata.currentSnapshot() == null
        ? null
        : metadata.currentSnapshot().snapshotId();
  }

  private @Nullable String version() {
    return metadata == null ? null : metadata.metadataFileLocation();
  }
}
