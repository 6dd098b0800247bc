package dev.joist.core.storage;

import java.io.Closeable;

/** An object store as one table reaches it. Close it once the table's files are no longer used. */
public interface TableStore extends Storage, Closeable {
  /** Returns whether a location is in this kind of store. */
  boolean takes(String location);

  /** Returns whether this store does what a property asks for. */
  boolean honours(String key, String value);

  @Override
  void close();
}
