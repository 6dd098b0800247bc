package dev.joist.core.storage;

import java.io.IOException;
import java.nio.file.Path;

/**
 * A place where files are kept, such as the local file system or S3. It turns the names that users
 * give into paths.
 */
public interface Storage {
  /** Returns the path for a name that a user gave. Nothing need exist at the path. */
  StoragePath path(String name) throws IOException;

  /** Returns the path of a {@link StoragePath#location}. */
  default StoragePath locate(String location) throws IOException {
    return path(location);
  }

  /** Returns the storage path for a {@link Path}. */
  default StoragePath path(Path path) throws IOException {
    return path(path.toString());
  }

  /**
   * Returns the path of a file on the local machine. It differs from {@link #path(Path)} where
   * names without a scheme refer to another file system, as on a Hadoop cluster.
   */
  default StoragePath localFile(Path file) throws IOException {
    return path(file);
  }
}
