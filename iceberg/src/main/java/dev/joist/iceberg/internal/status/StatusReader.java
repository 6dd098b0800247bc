package dev.joist.iceberg.internal.status;

import static java.util.Objects.requireNonNullElse;

import dev.joist.iceberg.TableStatus;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.LastingOptions;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Declared;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.DeleteFileSet;
import org.apache.iceberg.util.ScanTaskUtil;

/** Reads a {@link TableStatus} from one version of a table. */
public final class StatusReader {
  private static final int LOADS_LISTED = 10;

  private record Totals(long rows, long dataFiles, long deleteFiles, long bytes) {}

  private StatusReader() {}

  public static TableStatus read(TableState table, TableMetadata metadata, WaitingFiles input)
      throws IOException {
    Snapshot current = metadata.currentSnapshot();
    Totals totals = current == null ? new Totals(0, 0, 0, 0) : totals(table, metadata, current);
    Columns columns = Columns.of(metadata);
    List<TableStatus.Column> fields = new ArrayList<>();
    addFields(FieldPath.ROOT, columns.declared(), fields);
    return new TableStatus(
        table.connection().name(),
        current == null ? OptionalLong.empty() : OptionalLong.of(current.snapshotId()),
        totals.rows,
        totals.dataFiles,
        totals.deleteFiles,
        totals.bytes,
        fields,
        settings(metadata, columns),
        Stream.iterate(
                current,
                Objects::nonNull,
                snapshot ->
                    snapshot.parentId() == null ? null : metadata.snapshot(snapshot.parentId()))
            .flatMap(snapshot -> LoadCounts.read(snapshot).stream())
            .limit(LOADS_LISTED)
            .toList(),
        input.notIn(table));
  }

  /**
   * A snapshot's summary has the totals. But it is optional, and does not say which rows the delete
   * files remove.
   */
  private static Totals totals(TableState table, TableMetadata metadata, Snapshot current)
      throws IOException {
    Map<String, String> summary = requireNonNullElse(current.summary(), Map.of());
    String rows = summary.get(SnapshotSummary.TOTAL_RECORDS_PROP);
    String dataFiles = summary.get(SnapshotSummary.TOTAL_DATA_FILES_PROP);
    String bytes = summary.get(SnapshotSummary.TOTAL_FILE_SIZE_PROP);
    return "0".equals(summary.get(SnapshotSummary.TOTAL_DELETE_FILES_PROP))
            && rows != null
            && dataFiles != null
            && bytes != null
        ? new Totals(Long.parseLong(rows), Long.parseLong(dataFiles), 0, Long.parseLong(bytes))
        : count(table.connection().view(metadata), table.connection().io());
  }

  private static Totals count(Table table, StorageIO io) throws IOException {
    List<FileScanTask> tasks = LiveRows.plan(table.newScan());
    DeletedRows deleted = new DeletedRows(table, io);
    DeleteFileSet deleteFiles = DeleteFileSet.create();
    long rows = 0;
    long bytes = 0;
    for (FileScanTask task : tasks) {
      rows += task.file().recordCount() - deleted.count(task);
      bytes += task.file().fileSizeInBytes();
      deleteFiles.addAll(task.deletes());
    }
    bytes += deleteFiles.stream().mapToLong(ScanTaskUtil::contentSizeInBytes).sum();
    return new Totals(rows, tasks.size(), deleteFiles.size(), bytes);
  }

  private static void addFields(FieldPath path, Declared column, List<TableStatus.Column> fields) {
    column
        .members()
        .forEach(
            (key, member) -> {
              FieldPath inner =
                  column.form() == Declared.Form.STRUCT
                      ? path.key(key)
                      : column.form() == Declared.Form.LIST ? path.element() : path.mapValue();
              fields.add(new TableStatus.Column(inner, member.label()));
              addFields(inner, member, fields);
            });
  }

  private static Map<String, Object> settings(TableMetadata table, Columns columns) {
    Map<String, Object> settings = new LinkedHashMap<>(TableLayout.describe(table, columns));
    settings.putAll(LastingOptions.describe(table));
    List<String> properties =
        Stream.of(JoistProperties.COMPACT, JoistProperties.SNAPSHOTS_KEPT)
            .filter(table.properties()::containsKey)
            .map(key -> key + "=" + table.properties().get(key))
            .toList();
    settings.put("table-property", properties);
    settings.values().removeIf(List.of()::equals);
    return settings;
  }
}
