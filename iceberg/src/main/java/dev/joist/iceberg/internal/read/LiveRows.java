package dev.joist.iceberg.internal.read;

import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/**
 * Opens some data files one after another, each without its deleted rows. Workers read the footers
 * and delete files of the next few, so that many small files do not cost a wait each.
 */
public final class LiveRows {
  /** The order in which files were added, so that rows come roughly as they were loaded. */
  public static final Comparator<FileScanTask> OLDEST_FIRST =
      Comparator.comparing(
              (FileScanTask task) -> task.file().dataSequenceNumber(),
              Comparator.nullsFirst(Long::compare))
          .thenComparing(task -> task.file().pos(), Comparator.nullsFirst(Long::compare))
          .thenComparing(task -> task.file().location());

  private final Iterator<FileScanTask> tasks;
  private final DataFileReader columns;
  private final DeletedRows deletes;
  private final long batchBytes;
  private final int ahead;
  private final TaskQueue<OpenFile> opening;

  /** A data file to be read. {@code rows} leaves out the positions that are in {@code deleted}. */
  public record OpenFile(FileScanTask task, BitSet deleted, BatchReader rows) {}

  public LiveRows(
      List<FileScanTask> tasks,
      DataFileReader columns,
      DeletedRows deletes,
      long batchBytes,
      Workers workers) {
    this.tasks = tasks.iterator();
    this.columns = columns;
    this.deletes = deletes;
    this.batchBytes = batchBytes;
    ahead = 2 * workers.count();
    opening = new TaskQueue<>(workers);
  }

  /** Returns the data files that a scan finds, each with its delete files, the oldest first. */
  public static List<FileScanTask> plan(TableScan scan) throws IOException {
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> all = scan.planFiles()) {
      all.forEach(tasks::add);
    }
    tasks.sort(OLDEST_FIRST);
    return tasks;
  }

  /** Returns the next file, or null after the last. */
  public @Nullable OpenFile next() throws IOException {
    while (tasks.hasNext() && opening.size() < ahead) {
      FileScanTask task = tasks.next();
      opening.add(() -> open(task));
    }
    return opening.size() == 0 ? null : opening.take();
  }

  private OpenFile open(FileScanTask task) throws IOException {
    BitSet deleted = deletes.of(task);
    return new OpenFile(
        task,
        deleted,
        columns.read(task, RowFilter.without(deleted).inBatchesOfAtMost(batchBytes)));
  }
}
