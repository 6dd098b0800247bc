package dev.joist.iceberg.internal.maintenance;

import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.catalog.Locations;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the files that a table no longer needs, but only those that are its own. A table's
 * metadata can also name the files of another table, or outside files that Iceberg's {@code
 * add_files} procedure imported.
 */
final class OwnedFileDeleter {
  private final TableMetadata table;
  private final CatalogConnection connection;
  private final List<String> directories;
  private @Nullable List<TableMetadata> neighbours;

  OwnedFileDeleter(TableMetadata table, CatalogConnection connection) {
    this.table = table;
    this.connection = connection;
    directories =
        Stream.of(
                table.location(),
                table.properties().get(TableProperties.WRITE_DATA_LOCATION),
                table.properties().get(TableProperties.WRITE_METADATA_LOCATION))
            .filter(Objects::nonNull)
            .toList();
  }

  /**
   * Returns the table's {@code gc.enabled} property. False means that the table may share its files
   * with other tables.
   */
  static boolean mayDeleteFrom(TableMetadata table) {
    return table.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
  }

  /**
   * Returns the other tables in this table's directory, which may need any of this table's files.
   */
  List<TableMetadata> neighbours() {
    if (neighbours == null) {
      neighbours = connection.neighboursOf(table);
    }
    return neighbours;
  }

  /**
   * Deletes the given files, except those outside the table's directories. The caller must have
   * checked that neither the table nor one of its {@link #neighbours} needs them. Returns how many
   * files were deleted.
   */
  int delete(Collection<String> locations) throws IOException {
    int count = 0;
    for (String location : mayDeleteFrom(table) ? locations : List.<String>of()) {
      if (directories.stream().anyMatch(directory -> Locations.isIn(location, directory))) {
        StoragePath file = connection.io().path(location);
        file.delete();
        count += file.isManaged() ? 0 : 1;
      }
    }
    return count;
  }
}
