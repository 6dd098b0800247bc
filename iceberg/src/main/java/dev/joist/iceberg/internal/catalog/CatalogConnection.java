package dev.joist.iceberg.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.NativeLibrary;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * An open REST or JDBC catalog, through which one table is read and created. Only one thread may
 * use it.
 */
public final class CatalogConnection implements Closeable {
  private static final String DATABASE = "catalog.db";

  /**
   * The key of the catalog property that holds the catalog's name. A JDBC catalog stores its tables
   * under that name.
   */
  private static final String NAME = "name";

  private static final String TIMEOUT_MILLIS = "120000";

  private static final NativeLibrary SQLITE =
      new NativeLibrary(
          "SQLite",
          "org.sqlite.tmpdir",
          () -> DriverManager.getConnection("jdbc:sqlite::memory:").close());

  private final Address address;
  private final StorageIO io;
  private final TableIdentifier table;
  private final Catalog catalog;
  private final Closeable resources;
  private final String catalogName;

  /** The connections to a JDBC catalog's database; null for a REST catalog. */
  private final @Nullable JdbcClientPool database;

  private final Map<String, CatalogConnection> others = new HashMap<>();
  private @Nullable TableOperations lastFound;

  /**
   * Opens the catalog. If the embedded SQLite catalog does not exist and {@code mayCreate} is
   * false, an empty in-memory catalog is opened instead.
   */
  public CatalogConnection(Address address, StorageIO io, boolean mayCreate) throws IOException {
    this.address = address;
    this.io = io;
    table = TableIdentifier.parse(address.table());
    Map<String, String> properties = properties(mayCreate);
    catalogName = properties.getOrDefault(NAME, "joist");
    if (address.isRest()) {
      RESTSessionCatalog rest =
          new RESTSessionCatalog(
              config ->
                  HTTPClient.builder(config)
                      .uri(config.get(CatalogProperties.URI))
                      .withHeaders(RESTUtil.configHeaders(config))
                      .build(),
              (session, config) -> io);
      rest.initialize(catalogName, properties);
      database = null;
      catalog = rest.asCatalog(SessionCatalog.SessionContext.createEmpty());
      resources = rest;
    } else {
      // Register the JDBC drivers explicitly. DriverManager scans for drivers only once, and under
      // spark-submit that scan can happen before this jar is on the class path.
      ServiceLoader.load(java.sql.Driver.class, getClass().getClassLoader()).forEach(driver -> {});
      String uri = requireNonNull(properties.get(CatalogProperties.URI));
      if (uri.startsWith("jdbc:sqlite:")) {
        SQLITE.load();
      }
      JdbcClientPool pool = new JdbcClientPool(uri, properties);
      database = pool;
      JdbcCatalog jdbc =
          new JdbcCatalog(config -> io, config -> pool, /* initializeCatalogTables= */ true);
      jdbc.initialize(catalogName, properties);
      catalog = jdbc;
      resources = jdbc;
    }
  }

  private CatalogConnection(CatalogConnection shared, String name) {
    Address theirs = shared.address;
    address = new Address(theirs.catalog(), theirs.properties(), theirs.warehouse(), name);
    io = shared.io;
    table = TableIdentifier.parse(address.table());
    catalog = shared.catalog;
    resources = () -> {};
    catalogName = shared.catalogName;
    database = shared.database;
  }

  /**
   * Returns a connection to another table of this catalog. It is open for as long as this one is.
   */
  public CatalogConnection to(String name) {
    return others.computeIfAbsent(name, first -> new CatalogConnection(this, name));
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
    try {
      TableOperations found =
          refreshed().orElseGet(() -> ((HasTableOperations) catalog.loadTable(table)).operations());
      lastFound = found;
      checkIsNoCopy(found.current());
      return Optional.of(found);
    } catch (NoSuchTableException | NoSuchNamespaceException absent) {
      return Optional.empty();
    }
  }

  /** Returns a version of the table as Iceberg's read-only {@link Table}, which can be scanned. */
  public Table view(TableMetadata version) {
    LocationProvider locations =
        LocationProviders.locationsFor(version.location(), version.properties());
    return new BaseTable(new StaticTableOperations(version, io, locations), name());
  }

  /**
   * Starts a transaction that creates the table. In a REST catalog, this creates a missing
   * namespace at once. The table itself exists only once the transaction is committed.
   */
  public BaseTransaction stage(
      Schema schema,
      PartitionSpec spec,
      Map<String, String> properties,
      @Nullable String location) {
    if (address.isRest()) {
      createNamespaces((SupportsNamespaces) catalog);
    }
    return (BaseTransaction)
        catalog
            .buildTable(table, schema)
            .withPartitionSpec(spec)
            .withProperties(properties)
            .withLocation(location)
            .createTransaction();
  }

  /** Creates the table at once, empty and unpartitioned, unless another writer has just done so. */
  public void create(Schema schema, Map<String, String> properties) throws IOException {
    String location = planTable().map(TableMetadata::location).orElse(null);
    try {
      catalog.buildTable(table, schema).withProperties(properties).withLocation(location).create();
    } catch (RuntimeException e) {
      // JDBC catalogs report the loss of that race in several ways, depending on the database.
      if (find().isEmpty()) {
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
    if (address.isRest()) {
      return Optional.empty();
    }
    TableMetadata planned =
        stage(new Schema(), PartitionSpec.unpartitioned(), Map.of(), null).currentMetadata();
    checkIsFree(planned.location());
    return Optional.of(planned);
  }

  /**
   * Returns the other tables whose metadata lies in a table's directory, such as a table that was
   * registered from the same metadata file. Returns none for a REST catalog, which has no such
   * query.
   */
  public List<TableMetadata> neighboursOf(TableMetadata own) {
    List<String> files =
        database == null
            ? List.of()
            : JdbcTables.othersIn(own.location(), table, catalogName, database);
    return files.stream().map(file -> TableMetadataParser.read(io, file)).toList();
  }

  /**
   * Returns whether a table lies in the default directory for its name, such as {@code shop/orders}
   * for {@code shop.orders}.
   */
  public boolean isAtHome(TableMetadata own) {
    return Locations.normalized(own.location())
        .endsWith("/" + address.table().replace('.', '/') + "/");
  }

  /**
   * Throws if a new table's location contains, or lies in, another table's directory. Removing the
   * orphan files of the outer table would destroy the inner table.
   */
  private void checkIsFree(String location) throws IOException {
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

  @Override
  public void close() throws IOException {
    resources.close();
  }

  /**
   * Asks a JDBC catalog whether the table that was found last has changed. Unlike loading the table
   * anew, that parses no metadata file if it has not. Returns empty if the table must be loaded
   * anew.
   */
  private Optional<TableOperations> refreshed() {
    TableOperations known = lastFound;
    lastFound = null;
    try {
      return Optional.ofNullable(known)
          .filter(operations -> database != null && operations.refresh() != null)
          // A warehouse that is away must not look like a table whose other files are missing.
          .filter(
              operations -> io.newInputFile(operations.current().metadataFileLocation()).exists());
    } catch (NoSuchTableException | IllegalStateException droppedOrMadeAnew) {
      return Optional.empty();
    }
  }

  private Map<String, String> properties(boolean mayCreate) throws IOException {
    Map<String, String> properties = new HashMap<>();
    if (address.isRest()) {
      properties.put("rest.client.connection-timeout-ms", TIMEOUT_MILLIS);
      properties.put("rest.client.socket-timeout-ms", TIMEOUT_MILLIS);
    }
    if (address.warehouse() != null) {
      properties.put(
          CatalogProperties.WAREHOUSE_LOCATION,
          address.isRest() ? address.warehouse() : warehouse().location());
    }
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
  private void checkIsNoCopy(TableMetadata metadata) throws IOException {
    if (address.catalog() == null) {
      StoragePath usual = warehouse().resolve(address.table().replace('.', '/'));
      String name = io.path(metadata.metadataFileLocation()).fileName();
      if (!usual.identity().equals(io.path(metadata.location()).identity())
          && usual.resolve("metadata/" + name).stat().isPresent()) {
        throw new JoistException(
            address.warehouse()
                + " is a copy: its table "
                + address.table()
                + " still lies at "
                + metadata.location());
      }
    }
  }

  private List<TableIdentifier> tablesIn(Namespace namespace) {
    List<TableIdentifier> tables =
        new ArrayList<>(namespace.isEmpty() ? List.of() : catalog.listTables(namespace));
    ((SupportsNamespaces) catalog)
        .listNamespaces(namespace)
        .forEach(inner -> tables.addAll(tablesIn(inner)));
    return tables;
  }

  private void createNamespaces(SupportsNamespaces namespaces) {
    String[] levels = table.namespace().levels();
    for (int depth = 1; depth <= levels.length; depth++) {
      Namespace namespace = Namespace.of(Arrays.copyOf(levels, depth));
      try {
        if (!namespaces.namespaceExists(namespace)) {
          namespaces.createNamespace(namespace);
        }
      } catch (AlreadyExistsException anotherLoaderWasFirst) {
        // Another loader has just created the namespace.
      }
    }
  }
}
