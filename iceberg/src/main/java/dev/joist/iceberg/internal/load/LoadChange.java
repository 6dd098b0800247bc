package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.write.LedgerAppend;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.inference.Result;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Adds a load's new columns, data files and delete files to a table in one transaction. The same
 * transaction records the load in the {@link Ledger}, the table's record of loaded files.
 */
final class LoadChange implements TableChange<Result> {
  private final LoadPlan plan;
  private final TableSink sink;
  private final EvolvedTable evolved;
  private final @Nullable BaseTransaction creation;
  private final List<DataFile> data;
  private final StoredRows.Changes deletes;
  private final Result verdict;
  private final String loadId;
  private long lastStagedSnapshot;

  /**
   * @param creation the uncommitted transaction that creates the table; null if the table exists
   */
  LoadChange(
      LoadPlan plan,
      TableSink sink,
      EvolvedTable evolved,
      @Nullable BaseTransaction creation,
      List<DataFile> data,
      StoredRows.Changes deletes,
      Result verdict) {
    this.plan = plan;
    this.sink = sink;
    this.evolved = evolved;
    this.creation = creation;
    this.data = data;
    this.deletes = deletes;
    this.verdict = verdict;
    loadId = sink.ledgerUpdate().id();
  }

  /**
   * Returns whether the written files can be committed on a later version of the table. An append
   * stays valid if another writer has added rows meanwhile. An upsert does not, since it may have
   * to replace some of those new rows.
   */
  @Override
  public boolean holdsOn(TableState later) throws IOException {
    TableMetadata planned = plan.table().metadata();
    boolean sameShape =
        planned == null
            ? later.metadata() == null
            : (later.metadata() != null && JoistProperties.isSameShape(planned, later.metadata()));
    return sameShape
        && plan.backlog().holdsUnder(later.ledger())
        && (!plan.hasKey() || plan.table().hasSameRows(later));
  }

  @Override
  public PinnedTransaction begin(TableState base) {
    return TableWrite.transactionOn(base, creation);
  }

  @Override
  public void stage(PinnedTransaction attempt) throws IOException {
    Transaction transaction = attempt.transaction();
    if (!evolved.evolution().applyTo(transaction).fields().equals(evolved.columns().fields())) {
      throw new IllegalStateException(
          "the files were written with other field ids than the table would get");
    }
    if (deletes.added().isEmpty()) {
      AppendFiles append = transaction.newAppend().set(Ledger.LOAD_ID, loadId);
      data.forEach(append::appendFile);
      append.commit();
    } else {
      RowDelta delta =
          transaction
              .newRowDelta()
              .validateFromSnapshot(requireNonNull(attempt.base().snapshot()))
              .set(Ledger.LOAD_ID, loadId);
      data.forEach(delta::addRows);
      deletes.added().forEach(delta::addDeletes);
      deletes.removed().forEach(delta::removeDeletes);
      delta.commit();
    }
    Snapshot snapshot = transaction.table().currentSnapshot();
    lastStagedSnapshot = snapshot.snapshotId();
    LedgerAppend.stage(attempt.base().ledger().addLoad(sink.ledgerUpdate(), snapshot), attempt);
  }

  @Override
  public void keepFiles(boolean keep) throws IOException {
    sink.files().keep(keep);
  }

  @Override
  public Result receipt() {
    return resultWith(lastStagedSnapshot);
  }

  @Override
  public Optional<Result> findIn(TableState table) throws IOException {
    return table.ledger().commit(loadId).map(load -> resultWith(load.snapshot()));
  }

  @Override
  public void close() throws IOException {
    sink.close();
  }

  private Result resultWith(long snapshot) {
    return plan.loaded(verdict, evolved, OptionalLong.of(snapshot));
  }
}
