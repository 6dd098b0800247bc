package dev.joist.iceberg.internal.catalog;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a staged table in a catalog that stages none, such as Glue and S3 Tables. It is a
 * real, empty table, with a property that tells Joist to treat it as absent. The first load's
 * commit sets the columns and removes the property. So a load that is killed before its commit
 * decides nothing about the table.
 *
 * <p>A placeholder is never dropped, since another loader may be committing to it at that moment.
 *
 * @param empty the placeholder's metadata, on which the first commit is based
 */
record Placeholder(TableOperations real, TableMetadata empty) implements TableOperations {
  private static final String MARK = "joist.placeholder";

  static boolean is(TableMetadata table) {
    return table.properties().containsKey(MARK) && table.snapshots().isEmpty();
  }

  /**
   * Returns the definition to create a placeholder with. The table's own properties come with its
   * first commit.
   */
  static TableDefinition of(TableDefinition table) {
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.keySet().retainAll(Set.of(TableProperties.FORMAT_VERSION));
    properties.put(MARK, "true");
    return new TableDefinition(table.schema(), table.spec(), properties, table.location());
  }

  /**
   * Stages a table in the place of a placeholder, which an earlier load may have left with other
   * columns.
   */
  static StagedTable stage(TableOperations placeholder, TableDefinition table) {
    TableMetadata empty = placeholder.current();
    TableMetadata replaced =
        empty.buildReplacement(
            table.schema(),
            table.spec(),
            SortOrder.unsorted(),
            empty.location(),
            table.properties());
    return new StagedTable(
        new Placeholder(placeholder, empty),
        TableMetadata.buildFrom(replaced).removeProperties(Set.of(MARK)).build());
  }

  /** The catalog refuses this commit if the table has got a snapshot meanwhile. */
  @Override
  public void commit(@Nullable TableMetadata absent, TableMetadata created) {
    real.commit(empty, created);
  }

  @Override
  public TableMetadata current() {
    return real.current();
  }

  @Override
  public TableMetadata refresh() {
    return real.refresh();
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
