package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import java.io.IOException;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/**
 * The rows of a ledger table, which stay readable after other loaders have compacted and expired
 * the version that was opened. No row is ever taken out, so a later version gives the same answers
 * about the commits up to {@code latest}. Without this, a load that takes longer than its rivals
 * keep their snapshots would start again and again.
 */
final class RenewedRows implements LedgerRows {
  private final CatalogConnection connection;
  private final LedgerCommit latest;
  private LedgerTable version;

  RenewedRows(LedgerTable opened, CatalogConnection connection, LedgerCommit latest) {
    version = opened;
    this.connection = connection;
    this.latest = latest;
  }

  @Override
  public void find(LedgerQuery query, Taker taker) throws IOException {
    try {
      version.find(query, taker);
    } catch (DamagedLedger e) {
      version = laterVersion().orElseThrow(() -> e);
      find(query, taker);
    }
  }

  private Optional<LedgerTable> laterVersion() throws IOException {
    TableMetadata opened = version.metadata();
    TableMetadata now = connection.find().map(TableOperations::current).orElse(opened);
    if (!now.uuid().equals(opened.uuid())
        || now.lastSequenceNumber() <= opened.lastSequenceNumber()) {
      return Optional.empty();
    }
    LedgerTable later = new LedgerTable(now, connection);
    return new CommitChain(later, latest).isStored() ? Optional.of(later) : Optional.empty();
  }
}
