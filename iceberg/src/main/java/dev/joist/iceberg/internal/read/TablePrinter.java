package dev.joist.iceberg.internal.read;

import dev.joist.converter.reader.JsonLinesWriter;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;

/** Prints the rows of a table as JSON Lines. */
public final class TablePrinter {
  private TablePrinter() {}

  /**
   * Prints at most {@code limit} rows, and returns how many there were.
   *
   * @param snapshot the snapshot to print, with the schema of its time; empty for the current one
   * @param json the field ids of the string columns that hold JSON text
   */
  public static long print(
      Table table,
      OptionalLong snapshot,
      Set<Integer> json,
      StorageIO io,
      long limit,
      OutputStream out)
      throws IOException {
    if (snapshot.isPresent() && table.snapshot(snapshot.getAsLong()) == null) {
      throw new JoistException(
          table.name() + " has no snapshot " + snapshot.getAsLong() + "; it may have expired");
    }
    TableScan scan =
        snapshot.isPresent() ? table.newScan().useSnapshot(snapshot.getAsLong()) : table.newScan();
    DataFileReader columns = new DataFileReader(table, scan.schema(), json, io);
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      JsonLinesWriter lines = new JsonLinesWriter(out, limit, workers);
      LiveRows files =
          new LiveRows(
              LiveRows.plan(scan), columns, new DeletedRows(table, io), Long.MAX_VALUE, workers);
      for (LiveRows.OpenFile file = files.next();
          file != null;
          file = lines.isFull() ? null : files.next()) {
        lines.add(file.rows());
      }
      return lines.finish();
    }
  }
}
