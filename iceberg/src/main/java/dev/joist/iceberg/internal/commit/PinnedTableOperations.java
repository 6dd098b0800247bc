package dev.joist.iceberg.internal.commit;

import java.util.function.Consumer;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Table operations that always show Iceberg the same version of a table, and never commit to the
 * catalog. This disables Iceberg's automatic retry after a commit conflict. Such a retry could
 * duplicate rows, since the other writer may have just loaded the same input files.
 *
 * @param committer a callback that receives the metadata that Iceberg would commit
 */
record PinnedTableOperations(
    TableOperations real, @Nullable TableMetadata base, Consumer<TableMetadata> committer)
    implements TableOperations {
  @Override
  public @Nullable TableMetadata current() {
    return base;
  }

  @Override
  public @Nullable TableMetadata refresh() {
    return base;
  }

  @Override
  public void commit(@Nullable TableMetadata from, TableMetadata next) {
    committer.accept(next);
  }

  @Override
  public FileIO io() {
    return real.io();
  }

  @Override
  public String metadataFileLocation(String name) {
    return real.metadataFileLocation(name);
  }

  @Override
  public LocationProvider locationProvider() {
    return real.locationProvider();
  }

  @Override
  public TableOperations temp(TableMetadata uncommitted) {
    return real.temp(uncommitted);
  }
}
