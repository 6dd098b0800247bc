package dev.joist.iceberg.internal.catalog;

import dev.joist.core.storage.Storage;
import dev.joist.inference.JoistException;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.LocationProvider;

/**
 * An open REST or JDBC catalog, through which one table is read and created. Only one thread may
 * use it.
 */
public final class CatalogConnection implements Closeable {
  private final Address address;
  private final TableIdentifier table;
  private final CatalogClient catalog;
  private final StorageIO io;
  private final Map<String, CatalogConnection> others = new HashMap<>();

  private CatalogConnection(Address address, CatalogClient catalog) {
    this.address = address;
    this.catalog = catalog;
    table = TableIdentifier.parse(address.table());
    io = catalog.io(table);
  }

  /**
   * Opens a catalog. If the embedded SQLite catalog does not exist and {@code mayCreate} is false,
   * an empty in-memory catalog is opened instead.
   */
  public static CatalogConnection open(Address address, Storage storage, boolean mayCreate)
      throws IOException {
    return new CatalogConnection(
        address,
        address.isRest()
            ? new RestCatalogClient(address, storage)
            : new JdbcCatalogClient(address, storage, mayCreate));
  }

  /**
   * Returns a connection to another table of this catalog. It is open for as long as this one is,
   * and must not be closed.
   */
  public CatalogConnection to(String name) {
    return others.computeIfAbsent(
        name,
        first ->
            new CatalogConnection(
                new Address(address.catalog(), address.properties(), address.warehouse(), name),
                catalog));
  }

  public Address address() {
    return address;
  }

  public StorageIO io() {
    return io;
  }

  public String name() {
    return address.table();
  }

  /**
   * Returns whether to write {@code version-hint.text}, which lets readers open the table by its
   * directory. False for a REST catalog.
   */
  public boolean wantsVersionHint() {
    return !address.isRest();
  }

  /**
   * Returns whether the catalog refuses a commit whenever another writer has changed the table
   * first. False for a REST catalog. It checks only for conflicting snapshots and schemas, so it
   * does not notice a concurrent change to the table's properties.
   */
  public boolean detectsEveryConflict() {
    return !address.isRest();
  }

  /** Loads the table's current version from the catalog; empty if the table does not exist. */
  public Optional<TableOperations> find() throws IOException {
    return catalog.find(table);
  }

  /** Returns a version of the table as Iceberg's read-only {@link Table}, which can be scanned. */
  public Table view(TableMetadata version) {
    LocationProvider locations =
        LocationProviders.locationsFor(version.location(), version.properties());
    return new BaseTable(new StaticTableOperations(version, io, locations), name());
  }

  /** Prepares a new table, which {@link #find} finds only after its first commit. */
  public StagedTable stage(TableDefinition definition) {
    return catalog.stage(table, definition);
  }

  /**
   * Creates the table at once, empty and unpartitioned, unless another writer has just done so.
   *
   * @param location where the table goes if the catalog chooses no location
   */
  public void create(Schema schema, Map<String, String> properties, String location)
      throws IOException {
    try {
      catalog.create(
          table, new TableDefinition(schema, PartitionSpec.unpartitioned(), properties, location));
    } catch (RuntimeException e) {
      // JDBC catalogs report the loss of that race in several ways, depending on the database.
      if (e instanceof JoistException || find().isEmpty()) {
        throw e;
      }
    }
  }

  /**
   * Returns the metadata, including the location, that a new table would get, without creating
   * anything. Returns empty for a REST catalog, since it may choose a different location when the
   * table is really created.
   */
  public Optional<TableMetadata> planTable() throws IOException {
    return catalog.plan(table);
  }

  /**
   * Returns the other tables whose metadata lies in a table's directory, such as a table that was
   * registered from the same metadata file. Returns none for a REST catalog, which has no such
   * query.
   */
  public List<TableMetadata> neighboursOf(TableMetadata own) {
    return catalog.neighboursOf(table, own);
  }

  /**
   * Returns whether a table lies in the default directory for its name, such as {@code shop/orders}
   * for {@code shop.orders}.
   */
  public boolean isAtHome(TableMetadata own) {
    return Locations.normalized(own.location())
        .endsWith("/" + address.table().replace('.', '/') + "/");
  }

  @Override
  public void close() throws IOException {
    catalog.close();
  }
}
