package dev.joist.iceberg.internal.load;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.inference.Result;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateProperties;

/**
 * The table change that a load commits when it has no row to add. It stores the load's options as
 * table properties. It also updates the {@link Ledger}, the table's record of loaded files, with
 * the new paths and times of files that were moved or touched.
 *
 * @param properties the table properties to set
 */
record MetadataUpdate(
    Map<String, String> properties, LedgerUpdate update, boolean amendsLedger, Result receipt)
    implements TableChange<Result> {
  /**
   * Returns the change for a load with no new rows. The change is empty if there is nothing to
   * record.
   */
  static TableChange<Result> of(LoadPlan plan, Result result) throws IOException {
    TableMetadata table = plan.table().metadata();
    if (table == null) {
      return TableChange.none(result);
    }
    LedgerUpdate update = new LedgerUpdate(null);
    plan.backlog().enterInto(update, plan.engine());
    Ledger ledger = plan.table().ledger();
    boolean amendsLedger =
        ledger.hasLoads() && (update.hasFiles() || ledger.files(table).areBorrowed());
    return new MetadataUpdate(
        plan.lasting().withoutRows(table).missingFrom(table), update, amendsLedger, result);
  }

  @Override
  public boolean isEmpty() {
    return properties.isEmpty() && !amendsLedger;
  }

  /**
   * Sets the properties and updates the ledger. If the commit seems to fail, the new ledger files
   * are not deleted, since the commit may have happened without {@link #findIn} being able to tell.
   * {@link Maintenance} later deletes any ledger files that the table does not refer to.
   */
  @Override
  public void stage(PinnedTransaction attempt) throws IOException {
    Transaction transaction = attempt.transaction();
    UpdateProperties set = transaction.updateProperties();
    properties.forEach(set::set);
    set.commit();
    TableState base = attempt.base();
    if (amendsLedger
        && base.connection().detectsEveryConflict()
        && !base.ledger().hasNewCherryPicks()) {
      base.ledger().amendLastLoad(update, transaction);
    } else if (amendsLedger) {
      // A REST catalog detects a conflict only through snapshots, so an empty snapshot is added.
      // Otherwise this commit could overwrite the ledger of a concurrent load.
      transaction.newAppend().set(Ledger.LOAD_ID, update.id()).commit();
      base.ledger().addLoad(update, transaction);
    }
  }

  /**
   * Returns the load's result if the table's ledger shows that this update was committed. The
   * ledger shows that only for an update that made a snapshot. Missing any other update is
   * harmless, since the next commit attempt finds that nothing is left to record.
   */
  @Override
  public Optional<Result> findIn(TableState table) throws IOException {
    return table.ledger().commit(update.id()).map(load -> receipt);
  }

  @Override
  public void close() throws IOException {
    update.close();
  }
}
