package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.catalog.StagedTable;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.write.LedgerAppend;
import dev.joist.iceberg.internal.rollback.Rollback;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.iceberg.internal.status.LoadCounts;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Evidence;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/**
 * Adds a load's new columns, data files and delete files to a table in one transaction. The same
 * transaction records the load in the {@link Ledger}, the table's record of loaded files.
 */
final class LoadChange implements TableChange<Result> {
  private final LoadPlan plan;
  private final TableSink sink;
  private final EvolvedTable evolved;
  private final @Nullable StagedTable creation;
  private final Files files;
  private final Evidence evidence;
  private final Result verdict;
  private final String loadId;
  private long lastStagedSnapshot;

  /**
   * The data files that a load adds, those that it has rewritten among them, and its changes to the
   * delete files.
   */
  record Files(List<DataFile> added, List<FileScanTask> rewritten, StoredRows.Changes deletes) {}

  /**
   * @param creation the staged table; null if the table exists
   */
  LoadChange(
      LoadPlan plan,
      TableSink sink,
      EvolvedTable evolved,
      @Nullable StagedTable creation,
      Files files,
      Evidence evidence,
      Result verdict) {
    this.evidence = evidence;
    this.plan = plan;
    this.sink = sink;
    this.evolved = evolved;
    this.creation = creation;
    this.files = files;
    this.verdict = verdict;
    loadId = sink.ledgerUpdate().id();
  }

  /**
   * Returns whether the written files can be committed on a later version of the table. An append
   * stays valid if another writer has added rows meanwhile. An upsert does not, since it may have
   * to replace some of those new rows. Nor does a load whose rules compare its rows with those of
   * the table, or a change of type, which would leave them in the old column.
   */
  @Override
  public boolean holdsOn(TableState later) throws IOException {
    TableMetadata planned = plan.table().metadata();
    boolean sameShape =
        planned == null
            ? later.metadata() == null
            : (later.metadata() != null && JoistProperties.isSameShape(planned, later.metadata()));
    return sameShape
        && (plan.keepsRows()
            ? plan.backlog().holdsUnder(later.ledger())
            : plan.table().ledger().hasBatch() == later.ledger().hasBatch())
        && (plan.table().hasSameRows(later)
            || (!plan.dependsOnStoredRows()
                && plan.keepsRows()
                && !reshapes()
                && carriesEvidenceTo(later)))
        && !(reshapes()
            && later.metadata() != null
            && TableLayout.hasSecondBranch(later.metadata())
                != TableLayout.hasSecondBranch(requireNonNull(planned)));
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
    SnapshotUpdate<?> rows = newSnapshot(attempt);
    rows.set(Ledger.LOAD_ID, loadId);
    LoadCounts.write(plan.backlog().size(), verdict, rows);
    rows.commit();
    Snapshot snapshot = transaction.table().currentSnapshot();
    lastStagedSnapshot = snapshot.snapshotId();
    if (reshapes()) {
      transaction
          .updateProperties()
          .set(JoistProperties.RESHAPED_AT, Long.toString(snapshot.sequenceNumber()))
          .commit();
    }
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

  private SnapshotUpdate<?> newSnapshot(PinnedTransaction attempt) {
    Transaction transaction = attempt.transaction();
    Long parent = attempt.base().snapshot();
    if (parent != null && !plan.keepsRows()) {
      OverwriteFiles overwrite =
          transaction.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
      files.added.forEach(overwrite::addFile);
      return overwrite;
    }
    if (files.deletes.added().isEmpty() && files.rewritten.isEmpty()) {
      AppendFiles append = transaction.newAppend();
      files.added.forEach(append::appendFile);
      return append;
    }
    RowDelta delta = transaction.newRowDelta().validateFromSnapshot(requireNonNull(parent));
    files.added.forEach(delta::addRows);
    files.deletes.added().forEach(delta::addDeletes);
    files.deletes.removed().forEach(delta::removeDeletes);
    for (FileScanTask old : files.rewritten) {
      delta.removeRows(old.file());
      old.deletes().stream().filter(ContentFileUtil::isFileScoped).forEach(delta::removeDeletes);
    }
    return delta;
  }

  /**
   * Returns whether the table's older files cannot be read with the columns and settings that it
   * gets.
   */
  private boolean reshapes() {
    return plan.mode() instanceof Rebuild || !evolved.evolution().diff().replaced().isEmpty();
  }

  /**
   * Adds this batch's evidence to that of a rival's load. Returns false if the two together call
   * for other columns than the files were written with.
   */
  private boolean carriesEvidenceTo(TableState later) throws IOException {
    LoadPlan next = plan.with(LoadPlan.evidenceOf(later, plan.columns()));
    Result together = next.check().verdict(evidence);
    boolean agrees =
        together.schema().equals(verdict.schema())
            && !Rollback.isUnfinished(later)
            && next.evidence().inferred().equals(plan.evidence().inferred());
    if (agrees) {
      next.enterState(evidence, evolved.columns(), sink.ledgerUpdate());
    }
    return agrees;
  }

  private Result resultWith(long snapshot) {
    return new LoadReport(plan).loaded(verdict, evolved, OptionalLong.of(snapshot));
  }
}
