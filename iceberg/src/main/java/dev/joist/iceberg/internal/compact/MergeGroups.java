package dev.joist.iceberg.internal.compact;

import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.files.PositionDeletes;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * The groups of data files that one compaction merges. A group that other writers have overtaken is
 * merged again from the files that remain of it. No newer file joins a group, so the work comes to
 * an end however busy the table is. A group that cannot be read does not hold up the others.
 */
final class MergeGroups {
  /** How often a group is merged before it is left to a later compaction. */
  private static final int MOST_ROUNDS = 5;

  /** A group of at most this many bytes is merged by one worker, beside other such groups. */
  private static final long SMALL_GROUP_BYTES = 2 << 20;

  private final FileMerger merger;
  private final DeletedRows deletes;
  private final FileOptions options;
  private final List<MergedFiles> merged = new ArrayList<>();
  private final List<Failed> failed = new ArrayList<>();
  private final List<PositionDeletes.Target> carriedOver = new ArrayList<>();
  private int rounds;

  private record Failed(List<FileScanTask> group, RuntimeException cause) {}

  private record Outcome(@Nullable MergedFiles merged, @Nullable Failed failed) {}

  MergeGroups(FileMerger merger, DeletedRows deletes, FileOptions options) {
    this.merger = merger;
    this.deletes = deletes;
    this.options = options;
  }

  List<MergedFiles> merged() {
    return merged;
  }

  /**
   * Returns the rows of the merged files that other writers have deleted since they were copied.
   */
  List<PositionDeletes.Target> carriedOver() {
    return carriedOver;
  }

  /** Returns why a group could not be merged, if one could not. */
  Optional<RuntimeException> failure() {
    return failed.stream().map(Failed::cause).findFirst();
  }

  void merge(List<List<FileScanTask>> groups) throws IOException {
    if (groups.isEmpty() || ++rounds > MOST_ROUNDS) {
      return;
    }
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      Encoders encoders = new Encoders(workers, options);
      TaskQueue<Outcome> small = new TaskQueue<>(workers);
      for (List<FileScanTask> group : groups) {
        if (bytesOf(group) <= SMALL_GROUP_BYTES) {
          small.add(() -> merge(group, new Workers(1), encoders.onCallingThread()));
          small.keepShort(this::keep);
        } else {
          small.drain(this::keep);
          keep(merge(group, workers, encoders));
        }
      }
      small.drain(this::keep);
    }
  }

  /**
   * Brings the groups up to a later version of the table.
   *
   * @param live the table's data files now, by location
   * @param mayAddDeletes whether the commit can add delete files
   */
  void catchUp(Map<String, FileScanTask> live, boolean mayAddDeletes) throws IOException {
    List<List<FileScanTask>> overtaken = new ArrayList<>();
    carriedOver.clear();
    for (Iterator<MergedFiles> each = merged.iterator(); each.hasNext(); ) {
      MergedFiles group = each.next();
      Optional<List<PositionDeletes.Target>> deleted =
          group.deletedSince(live, deletes).filter(targets -> mayAddDeletes || targets.isEmpty());
      deleted.ifPresent(carriedOver::addAll);
      if (deleted.isEmpty()) {
        each.remove();
        overtaken.add(group.tasks());
      }
    }
    // A file that could not be read may have been replaced and expired meanwhile.
    List<Failed> outdated = failed.stream().filter(each -> !isUnchanged(each.group, live)).toList();
    failed.removeAll(outdated);
    outdated.forEach(each -> overtaken.add(each.group));
    merge(
        overtaken.stream()
            .map(
                group ->
                    group.stream()
                        .flatMap(task -> Stream.ofNullable(live.get(task.file().location())))
                        .toList())
            .filter(
                rest ->
                    rest.size() > 1 || rest.stream().anyMatch(task -> !task.deletes().isEmpty()))
            .toList());
  }

  static long bytesOf(List<FileScanTask> group) {
    return group.stream().mapToLong(FileScanTask::length).sum();
  }

  private static boolean isUnchanged(List<FileScanTask> group, Map<String, FileScanTask> live) {
    return group.stream()
        .allMatch(
            task -> {
              FileScanTask now = live.get(task.file().location());
              return now != null && MergedFiles.hasSameDeletes(now, task);
            });
  }

  private Outcome merge(List<FileScanTask> group, Workers workers, Encoders encoders)
      throws IOException {
    try {
      return new Outcome(merger.merge(group, workers, encoders), null);
    } catch (JoistException | NotFoundException unreadable) {
      return new Outcome(null, new Failed(group, unreadable));
    }
  }

  private void keep(Outcome outcome) {
    Optional.ofNullable(outcome.merged).ifPresent(merged::add);
    Optional.ofNullable(outcome.failed).ifPresent(failed::add);
  }
}
