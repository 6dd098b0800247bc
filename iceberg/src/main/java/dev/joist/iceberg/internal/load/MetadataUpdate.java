package dev.joist.iceberg.internal.load;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.ledger.write.LedgerAppend;
import dev.joist.iceberg.internal.schema.RequestedProperties;
import dev.joist.inference.Result;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;

/**
 * The table change that a load commits when it has no row to add. It stores the load's options as
 * table properties. It also updates the {@link Ledger}, the table's record of loaded files, with
 * the new paths and times of files that were moved or touched.
 *
 * @param properties the table properties to set, and with an empty value those to remove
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
    boolean amendsLedger = ledger.hasLoads() && (update.hasFiles() || ledger.isElsewhere());
    return new MetadataUpdate(
        plan.lasting().withoutRows(table).missingFrom(table), update, amendsLedger, result);
  }

  @Override
  public boolean isEmpty() {
    return properties.isEmpty() && !amendsLedger;
  }

  @Override
  public void stage(PinnedTransaction attempt) throws IOException {
    Transaction transaction = attempt.transaction();
    RequestedProperties.stage(properties, transaction);
    TableState base = attempt.base();
    if (amendsLedger
        && base.connection().detectsEveryConflict()
        && !base.ledger().hasNewCherryPicks()) {
      LedgerAppend.stage(base.ledger().amendLastLoad(update), attempt);
    } else if (amendsLedger) {
      // Record this update as a load of its own, with an empty snapshot. A REST catalog does not
      // detect conflicts between property changes, so without a snapshot this commit could
      // overwrite the ledger of a concurrent load. After a cherry-pick, a snapshot is needed so
      // that a rollback also undoes this update.
      transaction.newAppend().set(Ledger.LOAD_ID, update.id()).commit();
      LedgerAppend.stage(
          base.ledger().addLoad(update, transaction.table().currentSnapshot()), attempt);
    }
  }

  /**
   * Returns the load's result if the table's ledger shows that this update was committed. An update
   * that made no snapshot is never found, even if it was committed. That is harmless: the next
   * commit attempt sees that nothing is left to record.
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
