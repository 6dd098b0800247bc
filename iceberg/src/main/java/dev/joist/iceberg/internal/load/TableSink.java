package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.sink.Sink;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.text.Words;
import dev.joist.iceberg.internal.catalog.Connection;
import dev.joist.iceberg.internal.files.DataFileFactory;
import dev.joist.iceberg.internal.files.DataOutputs;
import dev.joist.iceberg.internal.files.Delegation;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.IdentifierFields;
import dev.joist.iceberg.internal.schema.LastingOptions;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** A table as the sink of one run. Closing it before the commit leaves the table as it was. */
public final class TableSink implements Sink {

  private final TableState state;
  private final Columns columns;
  private final ConversionOptions options;
  private final Backlog backlog;
  private final LastingOptions lasting;
  private final Backlog.Fingerprinter elsewhere;
  private final boolean dryRun;

  /** Where a new table is to lie; null if the table exists, or its catalog will choose. */
  private final @Nullable String newLocation;

  private final LedgerUpdate ledgerUpdate;
  private final NewFiles files;
  private final DataOutputs data;
  private final PendingRejects rejects;
  private final List<Result.Output> imagined = new ArrayList<>();

  // These follow from the schema, once it is agreed.
  private List<FieldPath> added = List.of();
  private @Nullable Committer committer;
  private @Nullable DataFileFactory dataFiles;
  private @Nullable StoredRows stored;

  TableSink(
      TableState state,
      Columns columns,
      ConversionOptions options,
      LastingOptions lasting,
      Backlog backlog,
      PendingRejects rejects,
      Backlog.Fingerprinter elsewhere,
      boolean dryRun)
      throws IOException {
    this.state = state;
    this.columns = columns;
    this.options = options;
    this.backlog = backlog;
    this.lasting = lasting;
    this.rejects = rejects;
    this.elsewhere = elsewhere;
    this.dryRun = dryRun;
    // Rows are written before their schema is known, so a new table's place is asked for apart.
    TableMetadata table =
        state.metadata() != null || dryRun ? state.metadata() : planned(state.connection());
    newLocation = state.metadata() == null && table != null ? table.location() : null;
    ledgerUpdate = new LedgerUpdate(state.batch());
    files =
        new NewFiles(
            state.connection().io(),
            table == null
                ? null
                : LocationProviders.locationsFor(table.location(), table.properties()));
    data = new DataOutputs(files, () -> requireNonNull(dataFiles));
  }

  public boolean isDryRun() {
    return dryRun;
  }

  @Override
  public Node draft(Type.Struct soFar) {
    return Node.of(
        soFar,
        state.metadata() != null
            ? columns.fields()
            : new Node.Fields(
                Map.of(),
                IdentifierFields.requiredFor(options.layout().primaryKey(), soFar),
                /* narrowDecimals= */ true));
  }

  @Override
  public Node agree(Type.Struct schema) {
    SchemaEvolution evolution =
        new SchemaEvolution(state.metadata(), columns, schema, options, lasting);
    added = evolution.added();
    committer = new Committer(state, evolution, newLocation, backlog, ledgerUpdate, files, dryRun);
    files.placeIn(committer.table().locationProvider());
    dataFiles =
        new DataFileFactory(
            committer.table().spec(),
            MetricsConfig.forTable(committer.table()),
            committer.columns().fields());
    if (!options.layout().primaryKey().isEmpty()) {
      stored =
          new StoredRows(
              committer.snapshotOfTable(),
              committer.columns(),
              options.layout(),
              schema,
              state.ledger(),
              ledgerUpdate,
              files.io());
    }
    return Node.of(schema, committer.columns().fields());
  }

  /** Returns what another machine needs to write files under the agreed schema. */
  public Delegation delegate() {
    return new Delegation(
        requireNonNull(committer).table().locationProvider(), requireNonNull(dataFiles));
  }

  /** Takes the files that another machine wrote. */
  public void add(Delegation.Written written) throws IOException {
    for (DataFile file : written.files()) {
      files.adopt(file.location());
      data.finished().add(file);
    }
  }

  @Override
  public void add(String partition, OutputFile file, FileSummary summary) throws IOException {
    if (dryRun) {
      imagined.add(new Result.Output("", summary.rows(), summary.bytes()));
    } else {
      data.add(partition, file, summary);
    }
  }

  @Override
  public ExistingKeys existingKeys() {
    return stored == null ? ExistingKeys.NONE : stored;
  }

  @Override
  public OutputFile open(String partition) throws IOException {
    return dryRun ? OutputFile.of(OutputStream.nullOutputStream()) : data.open(partition);
  }

  @Override
  public OutputStream rejects() {
    return dryRun ? OutputStream.nullOutputStream() : rejects.stream();
  }

  @Override
  public ScratchFile scratch() throws IOException {
    return ScratchFile.temporary();
  }

  @Override
  public Result commit(Result verdict) throws IOException {

    List<Finding> findings = new ArrayList<>(verdict.findings());
    findings.addAll(LedgerRules.repeated(backlog.enterInto(ledgerUpdate, elsewhere)));
    OptionalLong snapshot = OptionalLong.empty();
    if (!dryRun) {
      rejects.store(requireNonNull(committer).table(), ledgerUpdate.id(), files);
      snapshot =
          OptionalLong.of(
              requireNonNull(committer)
                  .commit(
                      data.finished(),
                      stored == null ? null : stored.writeDeletes(files, options.files())));
    }
    Result result =
        verdict
            .withFindings(findings)
            .withOutputs(
                dryRun
                    ? imagined
                    : data.finished().stream()
                        .map(
                            file ->
                                new Result.Output(
                                    file.location(), file.recordCount(), file.fileSizeInBytes()))
                        .toList())
            .withTable(
                new Result.Table(
                    state.connection().name(), snapshot, backlog.size(), backlog.skipped(), added));
    return stored == null || stored.displaced() == 0
        ? result
        : result.withNote(
            Words.count(stored.displaced(), "row") + " of the table replaced or deleted");
  }

  @Override
  public void close() throws IOException {
    try (files) {
      ledgerUpdate.close();
    }
  }

  private static @Nullable TableMetadata planned(Connection connection) throws IOException {
    try {
      return connection.planTable().orElse(null);
    } catch (AlreadyExistsException e) {
      throw new CommitConflict();
    }
  }
}
