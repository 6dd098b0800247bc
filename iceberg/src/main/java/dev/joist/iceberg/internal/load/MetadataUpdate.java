package dev.joist.iceberg.internal.load;

import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.schema.LastingOptions;
import java.io.IOException;
import java.util.Map;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.exceptions.CommitFailedException;

/**
 * The commit of a load that has no row to add. It records the load's options, and where the files
 * that were moved or touched now are.
 */
final class MetadataUpdate {
  private MetadataUpdate() {}

  /** Commits what there is to record, and returns whether there was anything. */
  static boolean commit(
      TableState state, LastingOptions options, Backlog backlog, Backlog.Fingerprinter elsewhere)
      throws IOException {
    TableMetadata table = state.metadata();
    TableOperations real = state.operations();
    if (table == null || real == null) {
      return false;
    }
    try (LedgerUpdate ledgerUpdate = new LedgerUpdate(null)) {
      backlog.enterInto(ledgerUpdate, elsewhere);
      Map<String, String> properties = options.withoutRows(table).missingFrom(table);
      boolean amendsLedger =
          state.ledger().hasLoads()
              && (ledgerUpdate.hasFiles() || state.ledger().files(table).areBorrowed());
      if (properties.isEmpty() && !amendsLedger) {
        return false;
      }
      Transaction transaction =
          Transactions.newTransaction(
              state.connection().name(),
              new PinnedTableOperations(real, table, next -> commit(real, table, next)));
      UpdateProperties update = transaction.updateProperties();
      properties.forEach(update::set);
      update.commit();
      if (amendsLedger && state.connection().detectsEveryConflict()) {
        state.ledger().amendLastLoad(ledgerUpdate, transaction);
      } else if (amendsLedger) {
        // Without a snapshot, the commit would overwrite the ledger of a load that came between.
        transaction.newAppend().set(Ledger.LOAD_ID, ledgerUpdate.id()).commit();
        state.ledger().addLoad(ledgerUpdate, transaction);
      }
      transaction.commitTransaction();
      return true;
    }
  }

  private static void commit(TableOperations real, TableMetadata base, TableMetadata next) {
    try {
      real.commit(base, next);
    } catch (CommitFailedException anotherWriterWasFirst) {
      throw new CommitConflict();
    }
  }
}
