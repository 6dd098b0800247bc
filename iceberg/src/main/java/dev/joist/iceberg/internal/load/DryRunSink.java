package dev.joist.iceberg.internal.load;

import dev.joist.converter.column.Node;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Delegation;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.storage.OutputFile;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The destination ({@link Sink}) for the rows of a dry run. It counts what a load would write, and
 * changes neither the table nor its catalog.
 */
final class DryRunSink implements LoadSink<DryRunSink.CountingWrite> {
  private final LoadPlan plan;
  private final LedgerUpdate update;
  private @Nullable EvolvedTable evolved;

  /**
   * Stands in for writing a table's data files: it discards their bytes, and records only their row
   * counts and sizes.
   */
  record CountingWrite(EvolvedTable table, Node columns, List<Result.Output> files)
      implements Write {
    @Override
    public ExistingKeys existingKeys() {
      return table.existingKeys();
    }

    @Override
    public OutputFile open(String partition) {
      return nowhere();
    }

    @Override
    public void add(String partition, OutputFile file, FileSummary summary) {
      files.add(new Result.Output("", summary.rows(), summary.bytes()));
    }

    @Override
    public Delegation<?> delegate() {
      throw new IllegalStateException(
          "a dry run writes rows only for an upsert, which no cluster does");
    }
  }

  DryRunSink(LoadPlan plan) {
    this.plan = plan;
    update = new LedgerUpdate(plan.table().batch());
  }

  /** Returns an empty change, with the result that a load would have. */
  static TableChange<Result> run(LoadPlan plan) throws IOException {
    try (DryRunSink sink = new DryRunSink(plan)) {
      if (plan.hasKey()) {
        // The row counts depend on which keys repeat, so the upsert is run with its output
        // discarded.
        return sink.changeOf(plan.engine().write(plan.options(), plan.feed(), sink));
      }
      Verdict verdict = plan.engine().validate(plan.options(), plan.feed(), sink.table());
      return verdict.ok()
          ? sink.loaded(verdict, sink.begin(verdict.result().schema().orElseThrow()))
          : new Refusal(plan, verdict);
    }
  }

  @Override
  public TableChange<Result> changeOf(Prepared<CountingWrite> prepared) throws IOException {
    try (prepared;
        update) {
      return prepared.write().isEmpty()
          ? new Refusal(plan, prepared.verdict())
          : loaded(prepared.verdict(), prepared.write().get());
    }
  }

  @Override
  public Node draftColumns(Type.Struct soFar) {
    return plan.draftColumns(soFar);
  }

  @Override
  public OutputFile openDraft() {
    return nowhere();
  }

  @Override
  public OutputStream rejects() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public CountingWrite begin(Type.Struct schema) throws IOException {
    SchemaEvolution evolution = plan.evolutionTo(schema);
    TableState base = plan.table();
    PinnedTransaction trial =
        base.metadata() != null
            ? PinnedTransaction.on(base)
            : PinnedTransaction.imagining(
                base, evolution.newSchema(), evolution.newSpec(), evolution.newProperties());
    EvolvedTable table = EvolvedTable.of(plan, schema, evolution, trial, update);
    evolved = table;
    return new CountingWrite(table, Node.of(schema, table.columns().fields()), new ArrayList<>());
  }

  @Override
  public StoredTable table() {
    return KeptRows.of(plan, evolved == null ? Map.of() : evolved.displacedRows());
  }

  @Override
  public void close() throws IOException {
    update.close();
  }

  private TableChange<Result> loaded(Verdict verdict, CountingWrite write) throws IOException {
    EvolvedTable table = write.table();
    if (table.rewrite().isPresent()) {
      table.rewrite().get().check(table.displacedRows());
    }
    Result result = plan.enterFiles(verdict.result(), update);
    return result.ok()
        ? TableChange.none(new LoadReport(plan).loaded(result, table, OptionalLong.empty()))
        : new Refusal(plan, verdict.with(result));
  }

  private static OutputFile nowhere() {
    return OutputFile.of(OutputStream.nullOutputStream());
  }
}
