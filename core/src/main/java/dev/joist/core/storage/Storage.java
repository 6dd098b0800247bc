package dev.joist.core.storage;

import java.io.IOException;
import java.nio.file.Path;

/** A kind of place where files are kept. It turns the names that users give into paths. */
public interface Storage {
  /** Returns the path of a name, which need not exist. */
  StoragePath path(String name) throws IOException;

  /** Returns the path of a {@link StoragePath#location}. */
  default StoragePath locate(String location) throws IOException {
    return path(location);
  }

  /** Returns the path for one of Java's. */
  default StoragePath path(Path path) throws IOException {
    return path(path.toString());
  }

  /**
   * Returns the path of a file of this machine, even if names without a scheme lie elsewhere, as on
   * a cluster.
   */
  default StoragePath localFile(Path file) throws IOException {
    return path(file);
  }
}
