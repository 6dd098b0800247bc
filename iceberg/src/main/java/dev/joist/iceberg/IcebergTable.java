package dev.joist.iceberg;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.core.storage.Storage;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.load.Load;
import dev.joist.iceberg.internal.load.SplitLog;
import dev.joist.iceberg.internal.maintenance.Maintenance;
import dev.joist.iceberg.internal.maintenance.PropertyUpdate;
import dev.joist.iceberg.internal.maintenance.VersionHint;
import dev.joist.iceberg.internal.read.TablePrinter;
import dev.joist.iceberg.internal.rollback.Rollback;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.status.StatusReader;
import dev.joist.iceberg.internal.status.WaitingFiles;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.SplitValue;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.apache.iceberg.TableMetadata;

/**
 * An existing table, to be read or looked after. {@link Loader#table} returns the table that a
 * loader loads. An instance is immutable, and safe to share between threads. Each call connects to
 * the catalog, and throws {@link JoistException} if the table is missing or out of reach.
 */
public final class IcebergTable {
  private final LoaderSettings settings;
  private final OptionalLong snapshot;
  private final long limit;

  private interface Task<T> {
    T run(TableState table, TableMetadata metadata) throws IOException;
  }

  IcebergTable(LoaderSettings settings, OptionalLong snapshot, long limit) {
    this.settings = settings;
    this.snapshot = snapshot;
    this.limit = limit;
  }

  /** Returns a copy whose {@link #cat} prints this snapshot, with the columns of its time. */
  public IcebergTable snapshot(long id) {
    return new IcebergTable(settings, OptionalLong.of(id), limit);
  }

  /** Returns a copy whose {@link #cat} stops after this many rows. */
  public IcebergTable limit(long rows) {
    return new IcebergTable(settings, snapshot, rows);
  }

  /**
   * Writes the table's rows to a stream as JSON Lines, with deletes applied, and returns how many
   * there were. The stream stays open.
   */
  public long cat(OutputStream out) {
    return run(
        "read",
        (table, metadata) ->
            TablePrinter.print(
                table.connection().view(metadata),
                snapshot,
                JoistProperties.jsonColumns(metadata),
                table.connection().io(),
                limit,
                out));
  }

  /** Returns the table's columns, settings, size and last loads. */
  public TableStatus status() {
    return ofFiles().status(() -> WaitingFiles.NONE);
  }

  /**
   * Like {@link #status()}, and also lists the files of an input that are not loaded, without
   * reading them.
   */
  public TableStatus status(Input input) {
    return ofFiles().status(() -> WaitingFiles.in(input, settings.converter().engine()));
  }

  /**
   * Merges the table's data files to its target size and folds all deletes in, in one commit that
   * changes no row. Then expires snapshots down to the table's {@code joist.snapshots-kept}, and
   * deletes the files in its location that nothing refers to and that are older than three days.
   * This is safe while loaders and other engines write to the table.
   */
  public CompactionSummary compact() {
    return compact(OptionalInt.empty());
  }

  /**
   * Like {@link #compact()}, but keeps this many snapshots, unless the table's properties ask for
   * more.
   */
  public CompactionSummary compact(int keptSnapshots) {
    if (keptSnapshots < 1) {
      throw new JoistException(Option.KEEP_SNAPSHOTS + " must be at least 1");
    }
    return compact(OptionalInt.of(keptSnapshots));
  }

  /**
   * Sends the stored rows through the loader's converter again, in one commit or not at all:
   * through its recipes, declared types, key, order and partitions. What the converter does not
   * give stays as it is. If the result is not {@link Result#ok}, so does the table. {@link
   * LoadSummary#of} says what was done.
   */
  @CheckReturnValue
  public Result rebuild() {
    SplitLog.checkNamesOneTable(settings);
    return Load.rebuild(settings);
  }

  /**
   * Goes back to a snapshot, with the columns and settings of its time. The files that were loaded
   * since are new again. Returns false if the table was already there.
   */
  public boolean rollback(long snapshotId) {
    if (settings.dryRun()) {
      throw new JoistException("a rollback has no " + Option.DRY_RUN);
    }
    return run(
        "roll back",
        (table, metadata) -> {
          boolean changed =
              Committer.commit(
                  () -> TableState.of(table.connection()),
                  latest -> Rollback.to(snapshotId, latest));
          VersionHint.update(TableState.of(table.connection()));
          return changed;
        });
  }

  /**
   * Returns the table that knows which files are loaded: this one, or for the tables of a split
   * load their log.
   */
  private IcebergTable ofFiles() {
    return settings.address().table().contains(SplitValue.PLACEHOLDER)
        ? new IcebergTable(SplitLog.settingsFor(settings), snapshot, limit)
        : this;
  }

  private TableStatus status(IOSupplier<WaitingFiles> listing) {
    return run(
        "read",
        (table, metadata) -> {
          // The input is listed first, so that a file that is loaded meanwhile does not count as
          // waiting.
          WaitingFiles input = listing.get();
          String all = metadata.properties().get(JoistProperties.PART_OF);
          if (all != null && !input.places().isEmpty()) {
            throw new JoistException(
                "this table knows only the files that had rows for it; ask "
                    + all
                    + " which files wait");
          }
          // A load may expire files of the version that is being read. The committer then reads the
          // next one.
          return Committer.commit(
              () -> new TableState(table.connection(), input.places(), /* batch= */ null),
              latest -> TableChange.none(StatusReader.read(latest, latest.existing(), input)));
        });
  }

  private CompactionSummary compact(OptionalInt keptSnapshots) {
    if (settings.dryRun()) {
      throw new JoistException("a compaction has no " + Option.DRY_RUN);
    }
    return run(
        "compact",
        (table, metadata) -> {
          IOSupplier<TableState> reader =
              () -> Rollback.finishing(() -> TableState.of(table.connection()));
          if (!PropertyUpdate.of(table, settings.properties()).isEmpty()) {
            Committer.commit(reader, latest -> PropertyUpdate.of(latest, settings.properties()));
          }
          return Maintenance.now(table, reader.get(), keptSnapshots);
        });
  }

  private <T> T run(String verb, Task<T> task) {
    SplitLog.checkNamesOneTable(settings);
    Address address = settings.address();
    Storage storage = settings.converter().engine().storage();
    try (CatalogConnection connection =
        CatalogConnection.open(address, storage, /* mayCreate= */ false)) {
      TableState table = TableState.of(connection);
      return task.run(table, table.existing());
    } catch (IOException | RuntimeException e) {
      throw Failures.worded(e, verb, address);
    }
  }
}
