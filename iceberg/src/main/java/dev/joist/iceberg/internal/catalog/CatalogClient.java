package dev.joist.iceberg.internal.catalog;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;

/**
 * What differs between a JDBC and a REST catalog. One client serves a table and its ledger table.
 */
interface CatalogClient extends Closeable {
  /** Returns the way to a table's files. It follows what the catalog last said about them. */
  StorageIO io(TableIdentifier table);

  /** Loads a table's current version; empty if the table does not exist. */
  Optional<TableOperations> find(TableIdentifier table) throws IOException;

  /**
   * Returns the metadata that a new table would get; empty if the catalog decides only on creating
   * it.
   */
  Optional<TableMetadata> plan(TableIdentifier table) throws IOException;

  /** Prepares a table that {@link #find} finds only after its first commit. */
  StagedTable stage(TableIdentifier table, TableDefinition definition);

  /**
   * Creates an empty table at once.
   *
   * @param definition its location counts only if the catalog chooses none
   */
  void create(TableIdentifier table, TableDefinition definition) throws IOException;

  /**
   * Returns the other tables whose metadata lies in a table's directory, as far as the catalog can
   * tell.
   */
  List<TableMetadata> neighboursOf(TableIdentifier table, TableMetadata own);
}
