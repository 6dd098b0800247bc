package dev.joist.core.storage;

import java.nio.file.Path;

/**
 * The {@link Storage} for the local file system.
 *
 * @param directory the directory against which relative paths are resolved
 */
public record LocalStorage(Path directory) implements Storage {
  /** The local storage whose relative paths start in the working directory. */
  public static final LocalStorage HERE = new LocalStorage(Path.of(""));

  @Override
  public StoragePath path(String name) {
    return path(directory.getFileSystem().getPath(name));
  }

  @Override
  public StoragePath path(Path path) {
    return new LocalPath(
        path, path.getFileSystem() == directory.getFileSystem() ? directory.resolve(path) : path);
  }

  /**
   * Converts a location from a table's metadata, such as {@code file:///data/t}, to a path. The
   * location is not parsed as a URI, because Hadoop and Iceberg do not escape the characters in it.
   */
  @Override
  public StoragePath locate(String location) throws StorageException {
    String name = location.replaceFirst("^file:(//(?=/))?", "");
    if (name.matches("(?s)\\w[\\w+.-]+:/.*")) {
      throw new StorageException("cannot reach " + location + ": it is not on this machine");
    }
    return path(name);
  }
}
