package dev.joist.iceberg.internal.compact;

import dev.joist.iceberg.internal.files.PositionDeletes;
import dev.joist.iceberg.internal.read.DeletedRows;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * Some data files of one partition, and the new files that hold their rows.
 *
 * @param keepsOrder whether the new files have the rows of the sources in order, one source after
 *     another
 */
record MergedFiles(List<Source> sources, List<DataFile> written, boolean keepsOrder) {
  /**
   * A data file as it was read. {@code deleted} has the positions of the rows that were left out.
   */
  record Source(FileScanTask task, BitSet deleted) {}

  List<FileScanTask> tasks() {
    return sources.stream().map(Source::task).toList();
  }

  /**
   * Returns the rows of the new files that other writers have deleted from the sources meanwhile.
   * Carrying these deletes over lets a long compaction commit beside a stream of upserts. Returns
   * empty if the new files can no longer replace the sources, as when a source is gone.
   *
   * @param live the table's data files now, by location
   */
  Optional<List<PositionDeletes.Target>> deletedSince(
      Map<String, FileScanTask> live, DeletedRows deletes) throws IOException {
    List<PositionDeletes.Target> targets =
        written.stream().map(file -> new PositionDeletes.Target(file, new BitSet())).toList();
    long firstRow = 0;
    for (Source source : sources) {
      FileScanTask now = live.get(source.task.file().location());
      if (now == null) {
        return Optional.empty();
      }
      BitSet deletedNow = hasSameDeletes(now, source.task) ? source.deleted : deletes.of(now);
      if (!deletedNow.equals(source.deleted)) {
        boolean wasRolledBack =
            source.deleted.stream().anyMatch(position -> !deletedNow.get(position));
        if (wasRolledBack || !keepsOrder) {
          return Optional.empty();
        }
        carryOver(source, deletedNow, firstRow, targets);
      }
      firstRow += source.task.file().recordCount() - source.deleted.cardinality();
    }
    return Optional.of(targets.stream().filter(target -> !target.positions().isEmpty()).toList());
  }

  static boolean hasSameDeletes(FileScanTask first, FileScanTask second) {
    return DeleteFileSet.of(first.deletes()).equals(DeleteFileSet.of(second.deletes()));
  }

  /**
   * Marks a source's newly deleted rows. Its first copied row is row {@code row} of all new files.
   */
  private static void carryOver(
      Source source, BitSet deletedNow, long row, List<PositionDeletes.Target> targets) {
    int file = 0;
    for (int position = source.deleted.nextClearBit(0);
        position < deletedNow.length();
        position = source.deleted.nextClearBit(position + 1), row++) {
      while (row >= targets.get(file).file().recordCount()) {
        row -= targets.get(file++).file().recordCount();
      }
      if (deletedNow.get(position)) {
        targets.get(file).positions().set(Math.toIntExact(row));
      }
    }
  }
}
