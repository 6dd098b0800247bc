package dev.joist.core.storage.local;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.nio.file.Path;

/**
 * The files of this machine.
 *
 * @param directory where relative paths start
 */
public record LocalStorage(Path directory) implements Storage {
  /** Relative paths start in the working directory. */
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
}
