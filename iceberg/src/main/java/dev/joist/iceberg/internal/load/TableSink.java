package dev.joist.iceberg.internal.load;

import dev.joist.converter.column.Node;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Sink;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.StagedTable;
import dev.joist.iceberg.internal.catalog.TableDefinition;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Sink} through which one load writes to a table. It owns every file that the load
 * writes, and closing it deletes the files that no commit needs.
 */
final class TableSink implements LoadSink<TableWrite> {
  private final LoadPlan plan;
  private final PendingRejects rejects;
  private final LedgerUpdate update;
  private final NewFiles files;
  private @Nullable TableWrite write;

  /**
   * The location of the table to be created; null if the table exists, or if its catalog will
   * choose the location.
   */
  private final @Nullable String newLocation;

  TableSink(LoadPlan plan, @Nullable StoragePath rejectsDirectory) throws IOException {
    this.plan = plan;
    TableState base = plan.table();
    // Data files are written while the schema is still being inferred, so before a new table can be
    // created. Ask the catalog in advance where that table will be, so that the files can go there.
    TableMetadata table =
        base.metadata() != null ? base.metadata() : base.connection().planTable().orElse(null);
    newLocation = base.metadata() == null && table != null ? table.location() : null;
    rejects =
        new PendingRejects(
            rejectsDirectory,
            /* isPrivate= */ plan.feed().hasRecipe() || plan.lasting().recipe() != null);
    update = new LedgerUpdate(base.batch());
    files =
        new NewFiles(
            base.connection().io(),
            table == null
                ? null
                : LocationProviders.locationsFor(
                    table.location(), plan.lasting().requested().over(table)));
  }

  /**
   * Validates the input that the table has not loaded yet, and writes its data files. Returns the
   * change that adds the files to the table, or an empty change if the input failed validation.
   */
  TableChange<Result> write() throws IOException {
    Prepared<TableWrite> prepared;
    try {
      prepared = plan.engine().write(plan.options(), plan.feed(), this);
    } catch (IOException | RuntimeException | Error e) {
      IOUtils.closeQuietly(this);
      throw e;
    }
    return changeOf(prepared);
  }

  /** Like {@link #write()}, with records that an earlier pass has set aside. */
  TableChange<Result> write(ScratchFile setAside) throws IOException {
    try {
      setAside.copyTo(rejects(), 0, setAside.size());
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(this);
      throw e;
    }
    return write();
  }

  @Override
  public TableChange<Result> changeOf(Prepared<TableWrite> prepared) throws IOException {
    TableChange<Result> change = null;
    try (prepared) {
      Verdict verdict =
          prepared.write().isEmpty()
              ? prepared.verdict()
              : prepared.write().get().enter(prepared.verdict());
      if (!verdict.ok()) {
        return new Refusal(plan, verdict);
      }
      change = prepared.write().orElseThrow().toChange(verdict);
      return change;
    } finally {
      if (change == null) {
        close();
      }
    }
  }

  @Override
  public Node draftColumns(Type.Struct soFar) {
    return plan.draftColumns(soFar);
  }

  @Override
  public OutputFile openDraft() throws IOException {
    return files.openDataFile();
  }

  @Override
  public OutputStream rejects() {
    return rejects.stream();
  }

  @Override
  public TableWrite begin(Type.Struct schema) throws IOException {
    write = new TableWrite(this, plan, schema);
    return write;
  }

  @Override
  public StoredTable table() {
    return KeptRows.of(plan, write == null ? Map.of() : write.displacedRows());
  }

  @Override
  public void close() throws IOException {
    try (files;
        rejects) {
      update.close();
    }
  }

  NewFiles files() {
    return files;
  }

  LedgerUpdate ledgerUpdate() {
    return update;
  }

  /** Asks the catalog to stage a new table, which exists only after its first commit. */
  StagedTable stageTable(SchemaEvolution evolution) {
    return plan.table()
        .connection()
        .stage(
            new TableDefinition(
                evolution.newSchema(),
                evolution.newSpec(),
                evolution.newProperties(),
                newLocation));
  }

  /**
   * Stores the records that failed validation in a hidden file. After the commit, that file is
   * moved to the user's rejects directory.
   */
  void storeRejects(Table table) throws IOException {
    rejects.store(table, update.id(), files);
  }
}
