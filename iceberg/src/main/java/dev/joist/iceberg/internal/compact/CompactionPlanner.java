package dev.joist.iceberg.internal.compact;

import dev.joist.iceberg.internal.read.DataFileReader;
import dev.joist.iceberg.internal.read.LiveRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.actions.BinPackRewriteFilePlanner;
import org.apache.iceberg.actions.RewriteFileGroup;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.PartitionMap;
import org.apache.iceberg.util.PartitionSet;

/**
 * Iceberg's planner, which finds the groups of data files to merge. It is changed in two ways. A
 * file stays in its partition even after the table's partitioning has changed, so that no row need
 * be partitioned anew. And in a load, {@link SmallFiles} picks the files.
 */
final class CompactionPlanner extends BinPackRewriteFilePlanner {
  private final CompactionOptions options;
  private final long smallBelow;
  private final List<FileScanTask> all = new ArrayList<>();
  private final PartitionSet joiningDeletes;

  /**
   * @param all every data file of the table, with its delete files
   * @param groups the data files to merge. Each group lies in one partition, the oldest file first.
   * @param joiningDeletes the partitions whose deletes are to be moved into one file
   */
  record Plan(
      List<FileScanTask> all, List<List<FileScanTask>> groups, PartitionSet joiningDeletes) {}

  private CompactionPlanner(Table table, CompactionOptions options) {
    super(table);
    this.options = options;
    joiningDeletes = PartitionSet.create(table.specs());
    smallBelow = (long) (MIN_FILE_SIZE_DEFAULT_RATIO * options.files().fileBytes());
    init(Map.of(MIN_INPUT_FILES, "2", DELETE_FILE_THRESHOLD, "1"));
  }

  static Plan plan(Table table, CompactionOptions options) throws IOException {
    CompactionPlanner planner = new CompactionPlanner(table, options);
    List<List<FileScanTask>> groups = new ArrayList<>();
    try (CloseableIterable<RewriteFileGroup> planned = planner.plan().groups()) {
      planned.forEach(
          group ->
              groups.add(group.fileScanTasks().stream().sorted(LiveRows.OLDEST_FIRST).toList()));
    }
    return new Plan(planner.all, groups, planner.joiningDeletes);
  }

  /** Returns whether Joist reads the formats of a data file and its delete files. */
  static boolean hasReadableFormat(FileScanTask task) {
    return task.file().format() == FileFormat.PARQUET
        && task.deletes().stream()
            .allMatch(file -> file.format() == FileFormat.PARQUET || ContentFileUtil.isDV(file));
  }

  /** Iceberg passes the files of one partition, or all files with an earlier partitioning. */
  @Override
  protected Iterable<List<FileScanTask>> planFileGroups(Iterable<FileScanTask> tasks) {
    PartitionMap<List<FileScanTask>> partitions = PartitionMap.create(table().specs());
    for (FileScanTask task : tasks) {
      all.add(task);
      if (hasReadableFormat(task) && !DataFileReader.isPartitionedByDroppedColumn(task, table())) {
        partitions
            .computeIfAbsent(task.file().specId(), task.file().partition(), ArrayList::new)
            .add(task);
      }
    }
    List<List<FileScanTask>> groups = new ArrayList<>();
    for (List<FileScanTask> partition : partitions.values()) {
      if (options.isThorough()) {
        super.planFileGroups(partition).forEach(groups::add);
        continue;
      }
      SmallFiles choice = SmallFiles.in(partition, task -> task.length() < smallBelow);
      if (!choice.merged().isEmpty()) {
        groups.add(choice.merged());
      }
      if (choice.joinsDeletes()) {
        joiningDeletes.add(partition.get(0).file().specId(), partition.get(0).file().partition());
      }
    }
    return groups;
  }
}
