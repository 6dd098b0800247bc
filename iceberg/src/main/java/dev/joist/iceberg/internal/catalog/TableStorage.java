package dev.joist.iceberg.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.Storages;
import dev.joist.core.storage.StoreProperties;
import dev.joist.core.storage.TableStore;
import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.StorageCredential;

/**
 * The storage of one table's files. It follows the user's {@code s3.*} and {@code client.*}
 * properties, and what a REST catalog hands out with the table. Any thread may use it.
 */
final class TableStorage implements Storage, Closeable {
  private static final Pattern OF_A_STORE = Pattern.compile("(s3|client|http-client)\\..*");
  private static final String ACCESS_KEY = "s3.access-key-id";

  /** The properties that change with each handout. The others decide how a client is built. */
  private static final Set<String> KEYS =
      Set.of(
          ACCESS_KEY, "s3.secret-access-key", "s3.session-token", "s3.session-token-expires-at-ms");

  /**
   * The properties in which the user overrules the catalog. A catalog often knows its store by a
   * name that only its own network has.
   */
  private static final Set<String> ROUTE = Set.of("s3.endpoint", "s3.path-style-access");

  private final Storage base;
  private final Map<String, String> own;
  private final Runnable reload;

  /**
   * The properties for the locations that start with each prefix. The empty prefix is for all
   * others.
   */
  private final NavigableMap<String, Map<String, String>> byPrefix = new TreeMap<>();

  /**
   * The stores that were opened, by prefix and settings. A path keeps its store, so none is closed
   * early.
   */
  private final Map<List<Object>, Access> stores = new HashMap<>();

  /**
   * @param own the user's catalog properties
   * @param reload asks the catalog for the table again, which leads to a call of {@link #handOut}
   * @throws JoistException if a property of a store would be ignored, or has a bad value
   */
  TableStorage(Storage base, Map<String, String> own, Runnable reload) {
    this.base = base;
    this.own = own;
    this.reload = reload;
    byPrefix.put("", own);
    new TreeMap<>(own)
        .forEach(
            (key, value) -> {
              if (OF_A_STORE.matcher(key).matches()) {
                checkIsHonoured(key, value);
              }
            });
  }

  /**
   * Returns whether keys from a catalog could be used. On Spark they cannot, since Hadoop reaches
   * the store.
   */
  static boolean takesKeys(Storage base) {
    return base instanceof Storages;
  }

  /** Takes what the catalog has sent with the table. Those properties include the user's own. */
  synchronized void handOut(Map<String, String> properties, List<StorageCredential> credentials) {
    byPrefix.clear();
    byPrefix.put("", over(own, properties));
    for (StorageCredential credential : credentials) {
      byPrefix.put(
          withUsualScheme(credential.prefix()), over(over(own, properties), credential.config()));
    }
  }

  @Override
  public StoragePath path(String name) throws IOException {
    return storageOf(name).path(name);
  }

  @Override
  public StoragePath locate(String location) throws IOException {
    return storageOf(location).locate(location);
  }

  @Override
  public void close() {
    List<Access> opened;
    synchronized (this) {
      opened = List.copyOf(stores.values());
    }
    // A store that is just building its client holds its own lock, and waits for this object's.
    opened.forEach(access -> access.store.ifPresent(TableStore::close));
  }

  private synchronized Storage storageOf(String location) {
    if (!Storages.isRemote(location)) {
      return base;
    }
    // The slash lets the prefix of a table's files cover the table's own directory.
    String path = withUsualScheme(location) + "/";
    String prefix =
        byPrefix.descendingKeySet().stream().filter(path::startsWith).findFirst().orElseThrow();
    return storeFor(prefix)
        .filter(store -> store.takes(location))
        .map(Storage.class::cast)
        .orElse(base);
  }

  private synchronized Optional<TableStore> storeFor(String prefix) {
    Map<String, String> properties = requireNonNull(byPrefix.get(prefix));
    Map<String, String> settings = new HashMap<>(properties);
    settings.keySet().removeIf(OF_A_STORE.asMatchPredicate().negate());
    if (settings.isEmpty()) {
      return Optional.empty();
    }
    settings.keySet().removeAll(KEYS);
    List<Object> key = List.of(prefix, settings, isHandedOut(properties));
    return stores.computeIfAbsent(key, first -> new Access(prefix, properties)).store;
  }

  private void checkIsHonoured(String key, String value) {
    TableStore store =
        storeFor("")
            .orElseThrow(
                () ->
                    new JoistException(
                        Option.CATALOG_PROPERTY.givenAs(key)
                            + (takesKeys(base)
                                ? " needs the module joist-s3"
                                : " does nothing on Spark, which reaches a bucket through Hadoop; set its fs.s3a options")));
    if (!store.honours(key, value)) {
      throw new JoistException(
          "Joist would not do what "
              + Option.CATALOG_PROPERTY.givenAs(key)
              + " asks for, or it lacks a property that it goes with; leave it out");
    }
  }

  private boolean isHandedOut(Map<String, String> properties) {
    return properties.containsKey(ACCESS_KEY)
        && !properties.get(ACCESS_KEY).equals(own.get(ACCESS_KEY));
  }

  /**
   * Lays a catalog's properties over others. Keys go together, so that no old token joins a new
   * key.
   */
  private Map<String, String> over(Map<String, String> below, Map<String, String> above) {
    Map<String, String> merged = new HashMap<>(below);
    if (above.containsKey(ACCESS_KEY)) {
      merged.keySet().removeAll(KEYS);
    }
    merged.putAll(above);
    if (isHandedOut(merged)) {
      // Iceberg has already laid the catalog's keys over those of the user.
      merged.remove("s3.session-token", own.get("s3.session-token"));
    }
    ROUTE.stream().filter(own::containsKey).forEach(key -> merged.put(key, own.get(key)));
    return merged;
  }

  /** A catalog may say {@code s3:} where a table's metadata says {@code s3a:}. */
  private static String withUsualScheme(String location) {
    return location.replaceFirst("^s3[an]?(://|$)", "s3://");
  }

  /** One store, with the properties of its prefix. */
  private final class Access implements StoreProperties {
    private final String prefix;
    private final boolean areKeysHandedOut;
    private final Optional<TableStore> store;
    private Map<String, String> properties;

    Access(String prefix, Map<String, String> properties) {
      this.prefix = prefix;
      this.properties = properties;
      areKeysHandedOut = isHandedOut(properties);
      try {
        store = base.forTable(this);
      } catch (IllegalArgumentException | ValidationException e) {
        throw new JoistException("a property of the catalog is wrong: " + e.getMessage());
      }
    }

    @Override
    public Map<String, String> latest() {
      synchronized (TableStorage.this) {
        Map<String, String> now = byPrefix.get(prefix);
        properties = now != null && isHandedOut(now) == areKeysHandedOut ? now : properties;
        return properties;
      }
    }

    @Override
    public boolean areKeysHandedOut() {
      return areKeysHandedOut;
    }

    @Override
    public void renewKeys() {
      reload.run();
    }
  }
}
