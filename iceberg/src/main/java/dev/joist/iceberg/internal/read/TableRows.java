package dev.joist.iceberg.internal.read;

import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.RowFilter;
import dev.joist.converter.reader.RowSource;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.TypeUtil;

/** Some columns of a table's current snapshot, to be read as JSON Lines. */
public final class TableRows {
  private final Table table;
  private final StorageIO io;
  private final DataFileReader columns;

  /** Prepares to read the fields with these ids, or all columns if there are none. */
  public TableRows(Table table, Set<Integer> fields, Set<Integer> json, StorageIO io) {
    this.table = table;
    this.io = io;
    columns =
        new DataFileReader(
            table,
            fields.isEmpty() ? table.schema() : TypeUtil.select(table.schema(), fields),
            json,
            io);
  }

  public DataFileReader columns() {
    return columns;
  }

  /** Returns all rows that are not deleted, the oldest first. */
  public RowSource all(int threads) throws IOException {
    List<FileScanTask> tasks = LiveRows.plan(table.newScan());
    DeletedRows deletes = new DeletedRows(table, io);
    return new RowSource(
        table.name(),
        workers -> {
          LiveRows files = new LiveRows(tasks, columns, deletes, Long.MAX_VALUE, workers);
          return () -> Optional.ofNullable(files.next()).map(LiveRows.OpenFile::rows).orElse(null);
        },
        threads);
  }

  /** Returns some rows of one data file. */
  public RowSource of(FileScanTask task, RowFilter filter, int threads) {
    return of(task, () -> filter, threads);
  }

  /** Returns some rows of one data file, which are chosen only when the file is opened. */
  public RowSource of(FileScanTask task, IOSupplier<RowFilter> filter, int threads) {
    return new RowSource(
        task.file().location(),
        workers -> {
          Queue<BatchReader> only = new ArrayDeque<>(List.of(columns.read(task, filter.get())));
          return only::poll;
        },
        threads);
  }
}
