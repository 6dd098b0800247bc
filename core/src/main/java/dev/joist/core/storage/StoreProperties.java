package dev.joist.core.storage;

import java.util.Map;

/**
 * How to reach the files of one table in an object store, as Iceberg's {@code s3.*} and {@code
 * client.*} properties. Any thread may call these methods.
 */
public interface StoreProperties {
  /**
   * Returns the properties. From one call to the next, only the keys and their expiry can differ.
   */
  Map<String, String> latest();

  /** Returns whether the keys come from a catalog, which can hand out new ones. */
  boolean areKeysHandedOut();

  /** Asks the catalog for new keys, which {@link #latest} then has. */
  void renewKeys();
}
