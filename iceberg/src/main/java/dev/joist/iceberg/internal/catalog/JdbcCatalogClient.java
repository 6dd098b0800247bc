package dev.joist.iceberg.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.NativeLibrary;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;

/** A catalog in a SQL database. Without a URI, that is a SQLite file in the warehouse. */
final class JdbcCatalogClient implements CatalogClient {
  private static final String DATABASE = "catalog.db";
  private static final String TIMEOUT_MILLIS = "120000";
  private static final NativeLibrary SQLITE =
      new NativeLibrary(
          "SQLite",
          "org.sqlite.tmpdir",
          () -> DriverManager.getConnection("jdbc:sqlite::memory:").close());

  private final Address address;
  private final TableStorage storage;
  private final StorageIO io;
  private final JdbcClientPool database;
  private final JdbcCatalog catalog;
  private final Map<TableIdentifier, TableOperations> lastFound = new HashMap<>();

  /**
   * If the embedded catalog does not exist and {@code mayCreate} is false, an empty one in memory
   * is opened instead.
   */
  JdbcCatalogClient(Address address, Storage base, boolean mayCreate) throws IOException {
    this.address = address;
    storage = new TableStorage(base, address.properties(), () -> {});
    StorageIO files = new StorageIO(storage);
    io = files;
    Map<String, String> properties = properties(mayCreate);
    // Register the JDBC drivers explicitly. DriverManager scans for drivers only once, and under
    // spark-submit that scan can happen before this jar is on the class path.
    ServiceLoader.load(java.sql.Driver.class, getClass().getClassLoader()).forEach(driver -> {});
    String uri = requireNonNull(properties.get(CatalogProperties.URI));
    if (uri.startsWith("jdbc:sqlite:")) {
      SQLITE.load();
    }
    JdbcClientPool pool = new JdbcClientPool(uri, properties);
    database = pool;
    catalog = new JdbcCatalog(config -> files, config -> pool, /* initializeCatalogTables= */ true);
    catalog.initialize(address.catalogName(), properties);
  }

  @Override
  public StorageIO io(TableIdentifier table) {
    return io;
  }

  @Override
  public Optional<TableOperations> find(TableIdentifier table) throws IOException {
    try {
      TableOperations found =
          refreshed(table)
              .orElseGet(() -> ((HasTableOperations) catalog.loadTable(table)).operations());
      lastFound.put(table, found);
      checkIsNoCopy(table, found.current());
      return Optional.of(found);
    } catch (NoSuchTableException | NoSuchNamespaceException absent) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<TableMetadata> plan(TableIdentifier table) throws IOException {
    TableMetadata planned =
        stage(
                table,
                new TableDefinition(new Schema(), PartitionSpec.unpartitioned(), Map.of(), null))
            .metadata();
    checkIsFree(table, planned.location());
    return Optional.of(planned);
  }

  @Override
  public StagedTable stage(TableIdentifier table, TableDefinition definition) {
    return StagedTable.by(definition.builderIn(catalog, table));
  }

  @Override
  public void create(TableIdentifier table, TableDefinition definition) throws IOException {
    definition.at(plan(table).orElseThrow().location()).builderIn(catalog, table).create();
  }

  @Override
  public List<TableMetadata> neighboursOf(TableIdentifier table, TableMetadata own) {
    return JdbcTables.othersIn(own.location(), table, address.catalogName(), database).stream()
        .map(file -> TableMetadataParser.read(io, file))
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (storage) {
      catalog.close();
    }
  }

  /**
   * Throws if a new table's location contains, or lies in, another table's directory. Removing the
   * orphan files of the outer table would destroy the inner table.
   */
  private void checkIsFree(TableIdentifier table, String location) throws IOException {
    // Searching all tables is slow, so it is done only when an overlap is possible. There are two
    // such cases. The directory may already exist, for example because a renamed table still lives
    // there. Or the namespace may be nested: shop.orders.old would lie inside the table
    // shop.orders.
    if (io.path(location).stat().isPresent() || table.namespace().length() > 1) {
      for (TableIdentifier other : tablesIn(Namespace.empty())) {
        String theirs = catalog.loadTable(other).location();
        if (!other.equals(table)
            && (Locations.isIn(theirs, location) || Locations.isIn(location, theirs))) {
          throw new JoistException(
              "a new table "
                  + table
                  + " would share a directory with "
                  + other
                  + "; give it another name");
        }
      }
    }
  }

  /**
   * Asks the catalog whether the table that was found last has changed. Unlike loading the table
   * anew, that parses no metadata file if it has not. Returns empty if the table must be loaded
   * anew.
   */
  private Optional<TableOperations> refreshed(TableIdentifier table) {
    TableOperations known = lastFound.remove(table);
    try {
      return Optional.ofNullable(known)
          .filter(operations -> operations.refresh() != null)
          // A warehouse that is away must not look like a table whose other files are missing.
          .filter(
              operations -> io.newInputFile(operations.current().metadataFileLocation()).exists());
    } catch (NoSuchTableException | IllegalStateException droppedOrMadeAnew) {
      return Optional.empty();
    }
  }

  private Map<String, String> properties(boolean mayCreate) throws IOException {
    Map<String, String> properties = new HashMap<>();
    properties.put(CatalogProperties.WAREHOUSE_LOCATION, warehouse().location());
    String uri = address.catalog() != null ? address.catalog() : embedded(mayCreate);
    if (uri.startsWith("jdbc:sqlite:")) {
      properties.put("jdbc.busy_timeout", TIMEOUT_MILLIS);
    }
    properties.putAll(address.properties());
    properties.put(CatalogProperties.URI, uri);
    return properties;
  }

  private StoragePath warehouse() throws IOException {
    return io.storage().locate(requireNonNull(address.warehouse()));
  }

  private String embedded(boolean mayCreate) throws IOException {
    String location = warehouse().location();
    if (!location.startsWith("file:")) {
      throw new JoistException(
          "the embedded catalog needs a warehouse on this machine; for "
              + address.warehouse()
              + ", name one with "
              + Option.CATALOG);
    }
    Path directory = Path.of(LocalStorage.HERE.locate(location).toString());
    if (!mayCreate && !Files.exists(directory.resolve(DATABASE))) {
      return "jdbc:sqlite::memory:";
    }
    if (!Files.isDirectory(directory)) {
      if (Files.exists(directory)) {
        throw new JoistException(
            Option.WAREHOUSE.givenAs(requireNonNull(address.warehouse())) + " is not a directory");
      }
      Files.createDirectories(directory);
    }
    // The path is passed as a URI, so that a question mark in it is escaped and does not start the
    // driver's parameters.
    return "jdbc:sqlite:" + directory.resolve(DATABASE).toUri();
  }

  /**
   * Throws if the embedded catalog's warehouse directory is a copy of another warehouse. The copied
   * metadata still refers to the original's files, so a load would change the original.
   */
  private void checkIsNoCopy(TableIdentifier table, TableMetadata metadata) throws IOException {
    if (address.catalog() == null) {
      StoragePath usual = warehouse().resolve(table.toString().replace('.', '/'));
      String name = io.path(metadata.metadataFileLocation()).fileName();
      if (!usual.identity().equals(io.path(metadata.location()).identity())
          && usual.resolve("metadata/" + name).stat().isPresent()) {
        throw new JoistException(
            address.warehouse()
                + " is a copy: its table "
                + table
                + " still lies at "
                + metadata.location());
      }
    }
  }

  private List<TableIdentifier> tablesIn(Namespace namespace) {
    List<TableIdentifier> tables =
        new ArrayList<>(namespace.isEmpty() ? List.of() : catalog.listTables(namespace));
    catalog.listNamespaces(namespace).forEach(inner -> tables.addAll(tablesIn(inner)));
    return tables;
  }
}
