package dev.joist.iceberg.internal.catalog;

import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * What a new table is created with.
 *
 * @param location null to let the catalog choose
 */
public record TableDefinition(
    Schema schema, PartitionSpec spec, Map<String, String> properties, @Nullable String location) {
  TableDefinition at(@Nullable String other) {
    return new TableDefinition(schema, spec, properties, other);
  }

  Catalog.TableBuilder builderIn(Catalog catalog, TableIdentifier name) {
    return catalog
        .buildTable(name, schema)
        .withPartitionSpec(spec)
        .withProperties(properties)
        .withLocation(location);
  }
}
