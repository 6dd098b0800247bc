package dev.joist.iceberg.load;

import dev.joist.iceberg.ledger.Backlog;
import dev.joist.iceberg.ledger.Ledger;
import dev.joist.iceberg.ledger.Posting;
import dev.joist.iceberg.schema.LastingOptions;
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
final class Amendment {
  private Amendment() {}

  /** Commits what there is to record, and returns whether there was anything. */
  static boolean commit(
      View view, LastingOptions options, Backlog backlog, Backlog.Fingerprinter elsewhere)
      throws IOException {
    TableMetadata table = view.metadata();
    TableOperations real = view.operations();
    if (table == null || real == null) {
      return false;
    }
    try (Posting posting = new Posting(null)) {
      backlog.enterInto(posting, elsewhere);
      Map<String, String> properties = options.withoutRows(table).missingFrom(table);
      boolean amendsLedger =
          view.ledger().hasLoads()
              && (posting.hasFiles() || view.ledger().files(table).areBorrowed());
      if (properties.isEmpty() && !amendsLedger) {
        return false;
      }
      Transaction transaction =
          Transactions.newTransaction(
              view.connection().name(), new Pinned(real, table, next -> commit(real, table, next)));
      UpdateProperties update = transaction.updateProperties();
      properties.forEach(update::set);
      update.commit();
      if (amendsLedger && view.connection().detectsEveryConflict()) {
        view.ledger().amendLastLoad(posting, transaction);
      } else if (amendsLedger) {
        // Without a snapshot, the commit would overwrite the ledger of a load that came between.
        transaction.newAppend().set(Ledger.LOAD_ID, posting.id()).commit();
        view.ledger().addLoad(posting, transaction);
      }
      transaction.commitTransaction();
      return true;
    }
  }

  private static void commit(TableOperations real, TableMetadata base, TableMetadata next) {
    try {
      real.commit(base, next);
    } catch (CommitFailedException anotherWriterWasFirst) {
      throw new Overtaken();
    }
  }
}
