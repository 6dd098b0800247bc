package dev.joist.iceberg.internal.compact;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.files.PositionDeletes;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.internal.rollback.Rollback;
import dev.joist.iceberg.internal.schema.TableLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.DeleteFileSet;
import org.apache.iceberg.util.PartitionMap;
import org.apache.iceberg.util.PartitionSet;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.ScanTaskUtil;
import org.jspecify.annotations.Nullable;

/**
 * The table change that replaces data files with merged ones, and removes the delete files that no
 * data file needs any more. Its snapshot has the operation {@code replace}, which tells other
 * engines that no row has changed.
 */
public final class Compaction implements TableChange<Compaction.Receipt> {
  private final TableMetadata plannedOn;
  private final CompactionOptions options;
  private final NewFiles files;
  private final DeletedRows deletes;
  private final MergeGroups groups;
  private final PartitionSet joiningDeletes;
  private final List<Attempt> attempts = new ArrayList<>();
  private boolean exceedsLimit;

  /** The table's data files, as of the version on which the next attempt is made. */
  private List<FileScanTask> live;

  private DeleteFileSet liveDeletes = DeleteFileSet.create();

  /** The attempt that was committed, once that is known. */
  private @Nullable Attempt committed;

  /**
   * What a compaction did.
   *
   * @param snapshot the snapshot that it made; empty if there was nothing to do
   * @param filesRemoved how many data and delete files the table no longer has
   * @param exceedsLimit whether files were left because of {@link CompactionOptions#mostBytes}
   * @param failure why some files could not be merged. The others were.
   */
  public record Receipt(
      OptionalLong snapshot,
      int filesRemoved,
      int filesWritten,
      long bytesWritten,
      boolean exceedsLimit,
      Optional<RuntimeException> failure) {
    public static final Receipt NOTHING =
        new Receipt(OptionalLong.empty(), 0, 0, 0, false, Optional.empty());
  }

  private record Attempt(Snapshot snapshot, int filesRemoved, List<ContentFile<?>> added) {}

  private Compaction(
      TableState state,
      Table table,
      CompactionOptions options,
      CompactionPlanner.Plan plan,
      NewFiles files) {
    this.options = options;
    this.files = files;
    plannedOn = requireNonNull(state.metadata());
    deletes = new DeletedRows(table, files.io());
    groups =
        new MergeGroups(new FileMerger(table, options, files, deletes), deletes, options.files());
    joiningDeletes = plan.joiningDeletes();
    live = plan.all();
  }

  /**
   * Returns false if a table's summary shows that a load has nothing to compact. That costs no
   * read.
   */
  public static boolean mayBeDue(TableMetadata table) {
    Snapshot current = table.currentSnapshot();
    return current != null
        && (total(current, SnapshotSummary.TOTAL_DATA_FILES_PROP) > SmallFiles.MOST
            || total(current, SnapshotSummary.TOTAL_DELETE_FILES_PROP) > 0);
  }

  /** Plans the compaction of one version of a table, and writes the merged files. */
  public static TableChange<Receipt> plan(TableState state, CompactionOptions options)
      throws IOException {
    // Under the wrong schema, merging would drop the values of the changed columns.
    if (state.metadata() == null || state.snapshot() == null || Rollback.isUnfinished(state)) {
      return TableChange.none(Receipt.NOTHING);
    }
    TableLayout.checkFormat(state.metadata());
    Table table = state.connection().view(state.metadata());
    CompactionPlanner.Plan plan = CompactionPlanner.plan(table, options);
    NewFiles files = new NewFiles(state.connection().io(), table.locationProvider());
    try {
      Compaction compaction = new Compaction(state, table, options, plan, files);
      compaction.findDeleteFiles(table);
      compaction.groups.merge(compaction.withinLimit(plan.groups()));
      return compaction;
    } catch (IOException | RuntimeException | Error e) {
      files.close();
      throw e;
    }
  }

  @Override
  public boolean isEmpty() {
    return groups.merged().isEmpty() && unneededDeletes().isEmpty();
  }

  /**
   * Carries the work over to a later version. That fails after a change of format version, which
   * gives rows ids that the merged files lack, and once a column that they lack is back in the
   * schema.
   */
  @Override
  public boolean holdsOn(TableState later) throws IOException {
    TableMetadata metadata = later.metadata();
    if (metadata == null
        || later.snapshot() == null
        || !metadata.uuid().equals(plannedOn.uuid())
        || metadata.formatVersion() != plannedOn.formatVersion()
        || metadata.defaultSpecId() != plannedOn.defaultSpecId()
        || metadata.schema().idToName().keySet().stream()
            .anyMatch(
                id -> id <= plannedOn.lastColumnId() && plannedOn.schema().findField(id) == null)) {
      return false;
    }
    Table table = later.connection().view(metadata);
    live = LiveRows.plan(table.newScan());
    findDeleteFiles(table);
    // Iceberg lets a rewrite add delete files only if it also removes some.
    groups.catchUp(
        live.stream()
            .collect(
                Collectors.toMap(
                    task -> task.file().location(), task -> task, (first, repeat) -> first)),
        /* mayAddDeletes= */ !unneededDeletes().isEmpty());
    return true;
  }

  @Override
  public void stage(PinnedTransaction attempt) throws IOException {
    List<DataFile> replaced =
        groups.merged().stream()
            .flatMap(group -> group.tasks().stream())
            .map(FileScanTask::file)
            .toList();
    List<DataFile> merged =
        groups.merged().stream().flatMap(group -> group.written().stream()).toList();
    DeleteFileSet unneeded = unneededDeletes();
    List<DeleteFile> newDeletes =
        unneeded.isEmpty() && groups.carriedOver().isEmpty()
            ? List.of()
            : writeDeletes(attempt.tableSoFar());
    // The transaction is pinned to the version that the groups were checked against. So the new
    // files
    // can take a new sequence number, which no earlier delete file applies to.
    RewriteFiles rewrite =
        attempt
            .transaction()
            .newRewrite()
            .validateFromSnapshot(requireNonNull(attempt.base().snapshot()));
    if (Ledger.hasSnapshotOfLoads(plannedOn)) {
      rewrite.set(Ledger.AFTER_LOADS, "true");
    }
    replaced.forEach(rewrite::deleteFile);
    unneeded.forEach(rewrite::deleteFile);
    merged.forEach(rewrite::addFile);
    newDeletes.forEach(rewrite::addFile);
    rewrite.commit();
    attempts.add(
        new Attempt(
            attempt.transaction().table().currentSnapshot(),
            replaced.size() + unneeded.size(),
            Stream.<ContentFile<?>>concat(merged.stream(), newDeletes.stream()).toList()));
  }

  @Override
  public void keepFiles(boolean keep) throws IOException {
    files.keep(keep);
  }

  @Override
  public Receipt receipt() {
    committed = isEmpty() ? null : attempts.get(attempts.size() - 1);
    return receiptOf(committed);
  }

  /**
   * Looks for the snapshot of any attempt. If the snapshot with an attempt's sequence number has
   * already expired, nobody can tell whose it was. The attempt then counts as committed, so that no
   * file is deleted that the table may need.
   */
  @Override
  public Optional<Receipt> findIn(TableState table) {
    TableMetadata metadata = table.metadata();
    if (metadata == null) {
      return Optional.empty();
    }
    committed =
        attempts.stream()
            .filter(each -> metadata.snapshot(each.snapshot.snapshotId()) != null)
            .findFirst()
            .orElse(null);
    Set<Long> retained =
        metadata.snapshots().stream().map(Snapshot::sequenceNumber).collect(Collectors.toSet());
    return Optional.ofNullable(committed)
        .or(
            () ->
                attempts.stream()
                    .filter(each -> each.snapshot.sequenceNumber() <= metadata.lastSequenceNumber())
                    .filter(each -> !retained.contains(each.snapshot.sequenceNumber()))
                    .findFirst())
        .map(this::receiptOf);
  }

  @Override
  public void close() {
    if (committed != null) {
      files.keepOnly(
          committed.added.stream().map(ContentFile::location).collect(Collectors.toSet()));
    }
    files.close();
  }

  private Receipt receiptOf(@Nullable Attempt attempt) {
    if (attempt == null) {
      return new Receipt(OptionalLong.empty(), 0, 0, 0, exceedsLimit, groups.failure());
    }
    return new Receipt(
        OptionalLong.of(attempt.snapshot.snapshotId()),
        attempt.filesRemoved,
        attempt.added.size(),
        attempt.added.stream().mapToLong(ScanTaskUtil::contentSizeInBytes).sum(),
        exceedsLimit,
        groups.failure());
  }

  private List<List<FileScanTask>> withinLimit(List<List<FileScanTask>> planned) {
    List<List<FileScanTask>> taken = new ArrayList<>();
    long left = options.mostBytes();
    for (List<FileScanTask> group : planned) {
      if (MergeGroups.bytesOf(group) <= left) {
        left -= MergeGroups.bytesOf(group);
        taken.add(group);
      }
    }
    exceedsLimit = taken.size() < planned.size();
    return taken;
  }

  /**
   * Finds all live delete files. A scan omits those that another engine's compaction left behind.
   */
  private void findDeleteFiles(Table table) throws IOException {
    liveDeletes = DeleteFileSet.create();
    live.forEach(task -> liveDeletes.addAll(task.deletes()));
    Snapshot current = table.currentSnapshot();
    if (liveDeletes.size() != total(current, SnapshotSummary.TOTAL_DELETE_FILES_PROP)) {
      for (ManifestFile manifest : current.deleteManifests(table.io())) {
        try (ManifestReader<DeleteFile> reader =
            ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
          reader.forEach(file -> liveDeletes.add(file.copy()));
        }
      }
    }
  }

  private DeleteFileSet unneededDeletes() {
    DeleteFileSet unneeded = DeleteFileSet.of(liveDeletes);
    untouched()
        .filter(task -> !joinsDeletes(task))
        .forEach(task -> task.deletes().forEach(unneeded::remove));
    return unneeded;
  }

  private List<DeleteFile> writeDeletes(Table table) throws IOException {
    PositionDeletes writer = new PositionDeletes(table, files, options.files());
    List<DeleteFile> written = new ArrayList<>(writer.writeEach(groups.carriedOver()));
    PartitionMap<List<PositionDeletes.Target>> joined = PartitionMap.create(table.specs());
    for (FileScanTask task : untouched().filter(this::joinsDeletes).toList()) {
      BitSet deleted = deletes.of(task);
      if (!deleted.isEmpty()) {
        joined
            .computeIfAbsent(task.file().specId(), task.file().partition(), ArrayList::new)
            .add(new PositionDeletes.Target(task.file(), deleted));
      }
    }
    for (List<PositionDeletes.Target> partition : joined.values()) {
      written.addAll(writer.writeTogether(partition));
    }
    return written;
  }

  /** Returns the live data files that no group replaces. */
  private Stream<FileScanTask> untouched() {
    Set<String> replaced =
        groups.merged().stream()
            .flatMap(group -> group.tasks().stream())
            .map(task -> task.file().location())
            .collect(Collectors.toSet());
    return live.stream().filter(task -> !replaced.contains(task.file().location()));
  }

  private boolean joinsDeletes(FileScanTask task) {
    return joiningDeletes.contains(task.file().specId(), task.file().partition())
        && CompactionPlanner.hasReadableFormat(task);
  }

  /** Returns a count from a snapshot's summary, or the largest long if the summary lacks it. */
  private static long total(Snapshot snapshot, String key) {
    return PropertyUtil.propertyAsLong(
        requireNonNullElse(snapshot.summary(), Map.of()), key, Long.MAX_VALUE);
  }
}
