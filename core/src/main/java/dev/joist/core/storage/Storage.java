package dev.joist.core.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A place where files are kept, such as the local file system or S3. A storage turns a file name
 * that a user gives into a {@link StoragePath}.
 */
public interface Storage {
  /** Returns the path for a name that a user gave. Nothing need exist at the path. */
  StoragePath path(String name) throws IOException;

  /**
   * Converts an absolute location, as {@link StoragePath#location} returns it, back to a path. An
   * example is {@code s3://bucket/key}.
   */
  default StoragePath locate(String location) throws IOException {
    return path(location);
  }

  /** Returns the storage path for a {@link Path}. */
  default StoragePath path(Path path) throws IOException {
    return path(path.toString());
  }

  /**
   * Returns the path of a file on the local machine. This is usually the same as {@link
   * #path(Path)}. It differs if the storage's default file system is not the local one, as on a
   * Hadoop cluster.
   */
  default StoragePath localFile(Path file) throws IOException {
    return path(file);
  }

  /**
   * Returns the object store for a table with these properties; empty if this storage takes no such
   * properties.
   */
  default Optional<TableStore> forTable(StoreProperties properties) {
    return Optional.empty();
  }
}
