package dev.joist.iceberg.internal.load;

import dev.joist.converter.column.Node;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Delegation;
import dev.joist.converter.sink.Write;
import dev.joist.core.storage.OutputFile;
import dev.joist.iceberg.internal.catalog.StagedTable;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.files.DataFileFactory;
import dev.joist.iceberg.internal.files.DataOutputs;
import dev.joist.iceberg.internal.files.RemoteDataFileWriter;
import dev.joist.iceberg.internal.retype.ColumnRewrite;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * Writes the data files of one load, with the table's field ids, once the schema of the load's
 * records is known.
 */
final class TableWrite implements Write {
  private final TableSink sink;
  private final LoadPlan plan;
  private final Type.Struct schema;
  private final EvolvedTable evolved;
  private final Node columns;
  private final DataFileFactory dataFiles;
  private final DataOutputs data;

  /**
   * The staged table; null if the table exists. All commit attempts share it, since a catalog may
   * choose a new location each time that it is asked to stage the table.
   */
  private final @Nullable StagedTable creation;

  TableWrite(TableSink sink, LoadPlan plan, Type.Struct schema) throws IOException {
    this.sink = sink;
    this.plan = plan;
    this.schema = schema;
    SchemaEvolution evolution = plan.evolutionTo(schema);
    creation = plan.table().metadata() == null ? sink.stageTable(evolution) : null;
    evolved =
        EvolvedTable.of(
            plan, schema, evolution, transactionOn(plan.table(), creation), sink.ledgerUpdate());
    Table table = evolved.table();
    sink.files().placeIn(table.locationProvider());
    columns = Node.of(schema, evolved.columns().fields());
    dataFiles =
        new DataFileFactory(
            table.spec(), MetricsConfig.forTable(table), evolved.columns().fields());
    data = new DataOutputs(sink.files(), dataFiles);
  }

  @Override
  public Node columns() {
    return columns;
  }

  @Override
  public ExistingKeys existingKeys() {
    return evolved.existingKeys();
  }

  @Override
  public OutputFile open(String partition) throws IOException {
    return data.open(partition);
  }

  @Override
  public void add(String partition, OutputFile file, FileSummary summary) throws IOException {
    data.add(partition, file, summary);
  }

  @Override
  public List<Result.Output> files() {
    return data.finished().stream()
        .map(file -> new Result.Output(file.location(), file.recordCount(), file.fileSizeInBytes()))
        .toList();
  }

  @Override
  public Delegation<?> delegate() {
    return new Delegation<>(
        new RemoteDataFileWriter(evolved.table().locationProvider(), dataFiles, schema),
        this::adopt);
  }

  Map<String, BitSet> displacedRows() {
    return evolved.displacedRows();
  }

  /** Records the load in the update of the ledger, and adds what that shows to the verdict. */
  Verdict enter(Verdict verdict) throws IOException {
    plan.enterState(verdict.evidence(), evolved.columns(), sink.ledgerUpdate());
    return verdict.with(plan.enterFiles(verdict.result(), sink.ledgerUpdate()));
  }

  /**
   * Writes an upsert's delete files and the file of rejected records, and returns the table change
   * that commits the whole load.
   */
  TableChange<Result> toChange(Verdict verdict) throws IOException {
    Result result = verdict.result().withOutputs(files());
    sink.storeRejects(evolved.table());
    FileOptions options = plan.options().files();
    List<DataFile> added = new ArrayList<>();
    List<FileScanTask> rewritten = evolved.rewrite().map(ColumnRewrite::files).orElse(List.of());
    if (evolved.rewrite().isPresent()) {
      added.addAll(
          evolved
              .rewrite()
              .get()
              .write(
                  evolved.displacedRows(),
                  sink.files(),
                  options,
                  plan.options().validator().threads()));
    }
    added.addAll(data.finished());
    StoredRows.Changes deletes =
        evolved.stored().isPresent()
            ? evolved
                .stored()
                .get()
                .writeDeletes(
                    sink.files(),
                    options,
                    rewritten.stream()
                        .map(task -> task.file().location())
                        .collect(Collectors.toSet()))
            : new StoredRows.Changes(List.of(), List.of());
    return new LoadChange(
        plan,
        sink,
        evolved,
        creation,
        new LoadChange.Files(added, rewritten, deletes),
        verdict.evidence(),
        result);
  }

  static PinnedTransaction transactionOn(TableState base, @Nullable StagedTable creation) {
    return creation == null
        ? PinnedTransaction.on(base)
        : PinnedTransaction.creating(base, creation);
  }

  private void adopt(List<RemoteDataFileWriter.TaskFiles> tasks) throws IOException {
    for (RemoteDataFileWriter.TaskFiles task : tasks) {
      for (DataFile file : task.files()) {
        data.adopt(file);
      }
    }
  }
}
