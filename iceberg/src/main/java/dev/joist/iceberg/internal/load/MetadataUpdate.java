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
 * The change of a load that has no row to add. It records the load's options, and where the files
 * that were moved or touched now are.
 *
 * @param properties the table properties to set
 */
record MetadataUpdate(
    Map<String, String> properties, LedgerUpdate update, boolean amendsLedger, Result receipt)
    implements TableChange<Result> {
  /** Returns the change that records what there is to record, which may be nothing. */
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
   * The attempt does not adopt the ledger's new files, since {@link #findIn} cannot always tell
   * that the table has them. Maintenance deletes those that the table does not name.
   */
  @Override
  public void stage(PinnedTransaction attempt) throws IOException {
    Transaction transaction = attempt.transaction();
    UpdateProperties set = transaction.updateProperties();
    properties.forEach(set::set);
    set.commit();
    if (amendsLedger && attempt.base().connection().detectsEveryConflict()) {
      attempt.base().ledger().amendLastLoad(update, transaction);
    } else if (amendsLedger) {
      // Without a snapshot, the commit would overwrite the ledger of a load that came between.
      transaction.newAppend().set(Ledger.LOAD_ID, update.id()).commit();
      attempt.base().ledger().addLoad(update, transaction);
    }
  }

  /**
   * An update without a snapshot is not found here. Planning again then shows that nothing is left
   * to record.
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
