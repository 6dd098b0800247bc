package dev.joist.iceberg.internal.maintenance;

import static java.util.Objects.requireNonNull;

import dev.joist.core.text.Option;
import dev.joist.iceberg.CompactionSummary;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.compact.Compaction;
import dev.joist.iceberg.internal.compact.CompactionOptions;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.WriteProperties;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * Looks after a table and its ledger table, after a load or on request. A step that fails does not
 * keep the other steps from running. The first failure is thrown at the end.
 */
public final class Maintenance {
  /**
   * The most that a cluster's driver compacts in a load. It would do so alone, while the cluster
   * waits.
   */
  private static final long MOST_BYTES_ON_A_DRIVER = 1L << 30;

  private final TableMaintenance table;
  private final boolean isThorough;
  private final List<String> notes = new ArrayList<>();
  private Compaction.Receipt compaction = Compaction.Receipt.NOTHING;
  private boolean searchesOrphans;
  private @Nullable Exception failure;

  private Maintenance(TableMaintenance table, boolean isThorough) {
    this.table = table;
    this.isThorough = isThorough;
  }

  /**
   * Does as much as is due after a load, and returns notes for the user.
   *
   * @param before the table as it was before the load
   * @param now the table after the load, which must exist
   */
  public static List<String> afterLoad(TableState before, TableState now, boolean isOnDriver)
      throws IOException {
    TableMetadata metadata = requireNonNull(now.metadata());
    Maintenance run =
        new Maintenance(new TableMaintenance(now, before.metadata()), /* isThorough= */ false);
    boolean compacts = WriteProperties.compacts(metadata);
    // A load that adds no snapshot makes none by compacting either.
    if (compacts && !now.hasSameRows(before)) {
      run.compact(isOnDriver ? MOST_BYTES_ON_A_DRIVER : Long.MAX_VALUE);
    }
    if (compacts && OwnedFileDeleter.mayDeleteFrom(metadata) && !isManaged(now)) {
      run.step(
          () ->
              run.searchesOrphans = OrphanFiles.claimDailySearch(metadata, now.connection().io()));
    }
    run.finish(OptionalInt.empty(), before.ledger().tableMetadata().orElse(null));
    return run.notes;
  }

  /**
   * Does everything now, to a table that exists.
   *
   * @param keptSnapshots empty for the number that the table's properties give
   */
  public static CompactionSummary now(TableState before, TableState now, OptionalInt keptSnapshots)
      throws IOException {
    TableMetadata metadata = requireNonNull(now.metadata());
    Maintenance run =
        new Maintenance(new TableMaintenance(now, before.metadata()), /* isThorough= */ true);
    run.compact(Long.MAX_VALUE);
    run.searchesOrphans = OwnedFileDeleter.mayDeleteFrom(metadata) && !isManaged(now);
    if (!OwnedFileDeleter.mayDeleteFrom(metadata)) {
      run.notes.add(
          "the table has gc.enabled=false, so no snapshot is expired and no file is deleted");
    }
    run.finish(keptSnapshots, null);
    return new CompactionSummary(
        now.connection().name(),
        run.compaction.snapshot(),
        run.compaction.filesRemoved(),
        run.compaction.filesWritten(),
        run.compaction.bytesWritten(),
        run.table.snapshotsExpired(),
        run.table.filesDeleted(),
        run.notes);
  }

  /**
   * Returns whether the catalog's service, and not Joist, removes the files that a table does not
   * need.
   */
  private static boolean isManaged(TableState table) {
    return table.connection().io().path(table.existing().location()).isManaged();
  }

  private void compact(long mostBytes) {
    step(
        () -> {
          TableMetadata metadata = table.metadata();
          compaction = table.compact(optionsFor(metadata, isThorough).rewritingAtMost(mostBytes));
          if (compaction.exceedsLimit()) {
            notes.add(
                "the table has more small files than a driver merges; run "
                    + Option.either("joist table compact", "IcebergTable.compact")
                    + " or Spark's rewrite_data_files");
          }
          throwFailureOf(compaction);
        });
  }

  private void finish(OptionalInt keptSnapshots, @Nullable TableMetadata ledgerBefore)
      throws IOException {
    // The hint moves on before files are deleted, so that it never names a version without its
    // files.
    if (isThorough || compaction.snapshot().isPresent()) {
      step(() -> VersionHint.update(table.state()));
    }
    step(
        () ->
            table.expire(
                new SnapshotExpiry.Retention(
                    keptSnapshots.orElseGet(
                        () -> table.metadata().propertyAsInt(JoistProperties.SNAPSHOTS_KEPT, 0)),
                    /* waitsForBatch= */ !isThorough)));
    if (table.snapshotsExpired() > 0) {
      step(() -> VersionHint.update(table.state()));
    }
    if (searchesOrphans) {
      step(table::removeOrphans);
    }
    step(() -> maintainLedger(ledgerBefore));
    if (failure instanceof IOException io) {
      throw io;
    }
    if (failure instanceof RuntimeException unchecked) {
      throw unchecked;
    }
  }

  private void maintainLedger(@Nullable TableMetadata before) throws IOException {
    TableState state = TableState.of(LedgerTable.connectionOf(table.state().connection()));
    if (state.metadata() == null
        || !state.metadata().properties().containsKey(JoistProperties.LEDGER_OF)) {
      return;
    }
    TableMaintenance ledger = new TableMaintenance(state, before);
    step(() -> throwFailureOf(ledger.compact(optionsFor(ledger.metadata(), isThorough))));
    if (OwnedFileDeleter.mayDeleteFrom(table.metadata())) {
      ledger.expire(
          new SnapshotExpiry.Retention(ledgerSnapshotsNeeded(ledger.metadata()), !isThorough));
      if (searchesOrphans) {
        ledger.removeOrphans();
      }
    }
  }

  /**
   * Returns how many snapshots of the ledger reach back as far as the table's own. A catalog that
   * is restored from a backup then finds the ledger of each version whose rows it finds.
   */
  private int ledgerSnapshotsNeeded(TableMetadata ledger) {
    TableMetadata main = table.metadata();
    // A tag can keep one snapshot for years, so only the current snapshot's ancestors count.
    long oldest =
        SnapshotUtil.ancestorIds(main.currentSnapshot(), main::snapshot).stream()
            .mapToLong(id -> main.snapshot(id).timestampMillis())
            .min()
            .orElse(0);
    // In another catalog, the table finds its ledger only through the version that it names.
    Optional<String> named = Ledger.metadataFileNamedBy(main);
    long since =
        ledger.previousFiles().stream()
            .filter(version -> named.equals(Optional.of(version.file())))
            .mapToLong(TableMetadata.MetadataLogEntry::timestampMillis)
            .reduce(oldest, Math::min);
    int needed =
        1
            + (int)
                ledger.snapshots().stream().filter(each -> each.timestampMillis() >= since).count();
    // No catalog can go back to a version whose metadata file is deleted. Without this limit, loads
    // that only amend the ledger would add snapshots to it for ever.
    return ledger.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)
        ? Math.min(needed, 1 + ledger.previousFiles().size())
        : needed;
  }

  private static CompactionOptions optionsFor(TableMetadata table, boolean isThorough) {
    return table.properties().containsKey(JoistProperties.LEDGER_OF)
        ? new CompactionOptions(
            isThorough,
            LedgerTable.fileOptions(table),
            Optional.of(LedgerTable.LOOKUP),
            Long.MAX_VALUE)
        : CompactionOptions.of(table, isThorough);
  }

  private static void throwFailureOf(Compaction.Receipt receipt) {
    if (receipt.failure().isPresent()) {
      throw receipt.failure().get();
    }
  }

  private void step(IORunnable step) {
    try {
      // After an interrupt every step would fail, and the caller wants to stop soon.
      if (failure == null || !Thread.currentThread().isInterrupted()) {
        step.run();
      }
    } catch (IOException | RuntimeException e) {
      failure = failure != null ? failure : e;
    } catch (OutOfMemoryError e) {
      failure =
          failure != null
              ? failure
              : new JoistException("out of memory; give Java a larger heap", e);
    }
  }
}
