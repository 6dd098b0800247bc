package dev.joist.iceberg.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.Storages;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.CloseableGroup;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.auth.AuthProperties;
import org.apache.iceberg.util.LocationUtil;

/**
 * A catalog that speaks <a href="https://iceberg.apache.org/rest-catalog-spec/">Iceberg's REST
 * protocol</a>. It is thread-safe, since the threads that reach a store renew their keys through
 * it.
 */
final class RestCatalogClient implements CatalogClient {
  private static final String DELEGATION = "header.X-Iceberg-Access-Delegation";
  private static final String TIMEOUT_MILLIS = "120000";

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "rest.client.connection-timeout-ms",
          TIMEOUT_MILLIS,
          "rest.client.socket-timeout-ms",
          TIMEOUT_MILLIS,
          // Glue and S3 Tables take no metrics.
          RESTCatalogProperties.METRICS_REPORTING_ENABLED,
          "false",
          // A table from the cache would come with its old keys.
          RESTCatalogProperties.TABLE_CACHE_MAX_ENTRIES,
          "0");

  private final Address address;
  private final Storage base;
  private final Map<String, String> properties = new HashMap<>(DEFAULTS);
  private final Map<TableIdentifier, TableStorage> storages = new HashMap<>();

  /** The tables that are staged, each with its location. */
  private final Map<TableIdentifier, TableDefinition> staged = new HashMap<>();

  private final CloseableGroup resources = new CloseableGroup();
  private boolean asksForKeys;
  private Catalog catalog;

  /**
   * The storage of the table that the current request is for. Iceberg does not say for which table
   * it wants a FileIO.
   */
  private TableStorage receiver;

  RestCatalogClient(Address address, Storage base) {
    this.address = address;
    this.base = base;
    Optional.ofNullable(address.warehouse())
        .ifPresent(name -> properties.put(CatalogProperties.WAREHOUSE_LOCATION, name));
    properties.putAll(address.properties());
    properties.put(CatalogProperties.URI, requireNonNull(address.catalog()));
    checkCanSign();
    asksForKeys =
        TableStorage.takesKeys(base)
            && properties.keySet().stream().noneMatch(DELEGATION::equalsIgnoreCase);
    receiver = storageOf(TableIdentifier.parse(address.table()));
    catalog = connect();
  }

  @Override
  public synchronized StorageIO io(TableIdentifier table) {
    return new StorageIO(storageOf(table));
  }

  @Override
  public Optional<TableOperations> find(TableIdentifier table) {
    return load(table).filter(found -> !Placeholder.is(found.current()));
  }

  @Override
  public Optional<TableMetadata> plan(TableIdentifier table) {
    return Optional.empty();
  }

  /** This creates a missing namespace at once. */
  @Override
  public synchronized StagedTable stage(TableIdentifier table, TableDefinition definition) {
    createNamespaces(table.namespace());
    if (load(table).isEmpty()) {
      try {
        StagedTable created =
            send(table, () -> StagedTable.by(definition.builderIn(catalog, table)));
        staged.put(table, definition.at(created.metadata().location()));
        return created;
      } catch (RuntimeException refusal) {
        if (!isMalformed(refusal)
            && !(refusal instanceof UnsupportedOperationException)
            && !mentions(refusal, "stage.?creat")) {
          throw refusal;
        }
        // If staging was not the fault, this request is refused too.
        create(table, Placeholder.of(definition));
      }
    }
    TableOperations placeholder =
        load(table)
            .filter(found -> Placeholder.is(found.current()))
            .orElseThrow(() -> new AlreadyExistsException("another writer has created %s", table));
    return Placeholder.stage(placeholder, definition);
  }

  @Override
  public synchronized void create(TableIdentifier table, TableDefinition definition) {
    try {
      send(table, () -> definition.at(null).builderIn(catalog, table).create());
    } catch (RuntimeException refusal) {
      if (!isMalformed(refusal) || !mentions(refusal, "location")) {
        throw refusal;
      }
      // Glue chooses no location.
      TableDefinition placed = definition.at(locationFor(table, definition));
      send(table, () -> placed.builderIn(catalog, table).create());
    }
  }

  /** The protocol has no such query. */
  @Override
  public List<TableMetadata> neighboursOf(TableIdentifier table, TableMetadata own) {
    return List.of();
  }

  @Override
  public synchronized void close() throws IOException {
    resources.close();
  }

  private Catalog connect() {
    Map<String, String> all = new HashMap<>(properties);
    if (asksForKeys) {
      all.put(DELEGATION, "vended-credentials");
    }
    RESTSessionCatalog session =
        new RESTSessionCatalog(
            config ->
                HTTPClient.builder(config)
                    .uri(config.get(CatalogProperties.URI))
                    .withHeaders(RESTUtil.configHeaders(config))
                    .build(),
            (context, config) -> new HandoutIO(receiver, config));
    session.initialize(address.catalogName(), all);
    resources.addCloseable(session);
    return session.asCatalog(SessionCatalog.SessionContext.createEmpty());
  }

  private synchronized Optional<TableOperations> load(TableIdentifier table) {
    try {
      return Optional.of(
          ((HasTableOperations) send(table, () -> catalog.loadTable(table))).operations());
    } catch (NoSuchTableException | NoSuchNamespaceException absent) {
      return Optional.empty();
    }
  }

  /**
   * Sends a request whose reply may come with keys. Polaris refuses to be asked for keys that it
   * cannot issue, or that the user may not have. Joist then stops asking, and uses the user's own.
   */
  private <T> T send(TableIdentifier table, Supplier<T> request) {
    TableStorage storage = storageOf(table);
    receiver = storage;
    // Iceberg hands over a table's properties and then its credentials. A thread that looked in
    // between would use the user's own keys.
    synchronized (storage) {
      return sendOrStopAsking(request);
    }
  }

  private <T> T sendOrStopAsking(Supplier<T> request) {
    try {
      return request.get();
    } catch (BadRequestException | ForbiddenException | IllegalArgumentException refusal) {
      if (!asksForKeys || !mentions(refusal, "credential|delegation")) {
        throw refusal;
      }
      asksForKeys = false;
      catalog = connect();
      return request.get();
    }
  }

  private TableStorage storageOf(TableIdentifier table) {
    return storages.computeIfAbsent(
        table,
        first -> {
          TableStorage storage =
              new TableStorage(base, address.properties(), () -> renewKeys(table));
          resources.addCloseable(storage);
          return storage;
        });
  }

  private synchronized void renewKeys(TableIdentifier table) {
    TableDefinition definition = staged.get(table);
    if (load(table).isEmpty() && definition != null) {
      send(table, () -> StagedTable.by(definition.builderIn(catalog, table)));
    }
  }

  private String locationFor(TableIdentifier table, TableDefinition definition) {
    if (definition.location() != null) {
      return definition.location();
    }
    String namespace =
        ((SupportsNamespaces) catalog).loadNamespaceMetadata(table.namespace()).get("location");
    if (namespace != null && !namespace.isEmpty()) {
      return LocationUtil.stripTrailingSlash(namespace) + "/" + table.name();
    }
    if (address.warehouse() != null && Storages.hasScheme(address.warehouse())) {
      return LocationUtil.stripTrailingSlash(address.warehouse())
          + "/"
          + table.toString().replace('.', '/');
    }
    throw new JoistException(
        "the catalog chooses no location for "
            + table
            + "; give the database "
            + table.namespace()
            + " a location, such as s3://BUCKET/"
            + table.namespace());
  }

  private void createNamespaces(Namespace innermost) {
    SupportsNamespaces namespaces = (SupportsNamespaces) catalog;
    for (int depth = 1; depth <= innermost.length(); depth++) {
      Namespace namespace = Namespace.of(Arrays.copyOf(innermost.levels(), depth));
      try {
        if (!namespaces.namespaceExists(namespace)) {
          namespaces.createNamespace(namespace);
        }
      } catch (AlreadyExistsException anotherLoaderWasFirst) {
        // Another loader has just created the namespace.
      }
    }
  }

  /** Iceberg's signer loads a class of the AWS SDK's module for KMS, which it does not declare. */
  private void checkCanSign() {
    boolean signs =
        Boolean.parseBoolean(properties.get("rest.sigv4-enabled"))
            || AuthProperties.AUTH_TYPE_SIGV4.equals(properties.get(AuthProperties.AUTH_TYPE));
    if (signs
        && getClass()
                .getClassLoader()
                .getResource("software/amazon/awssdk/services/kms/KmsClient.class")
            == null) {
      throw new JoistException(
          "signing with SigV4 needs the AWS SDK for Java; add the module joist-s3, or on Spark the SDK's bundle");
    }
  }

  /** Iceberg's client throws either of these for the status 400. */
  private static boolean isMalformed(RuntimeException refusal) {
    return refusal instanceof BadRequestException || refusal instanceof IllegalArgumentException;
  }

  private static boolean mentions(RuntimeException refusal, String words) {
    return Pattern.compile(words, Pattern.CASE_INSENSITIVE)
        .matcher(String.valueOf(refusal.getMessage()))
        .find();
  }
}
