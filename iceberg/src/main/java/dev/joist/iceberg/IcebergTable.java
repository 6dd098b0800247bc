package dev.joist.iceberg;

import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.read.TablePrinter;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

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
    T run(CatalogConnection connection, TableMetadata current) throws IOException;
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
        (connection, current) ->
            TablePrinter.print(
                connection.view(current),
                snapshot,
                JoistProperties.jsonColumns(current),
                connection.io(),
                limit,
                out));
  }

  private <T> T run(String verb, Task<T> task) {
    Address address = settings.address();
    StorageIO io = new StorageIO(settings.converter().engine().storage());
    try (CatalogConnection connection =
        new CatalogConnection(address, io, /* mayCreate= */ false)) {
      TableOperations table =
          connection
              .find()
              .orElseThrow(
                  () -> new JoistException("there is no table " + address + address.place()));
      return task.run(connection, table.current());
    } catch (IOException | RuntimeException e) {
      throw Failures.worded(e, verb, address);
    }
  }
}
