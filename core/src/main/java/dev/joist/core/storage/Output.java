package dev.joist.core.storage;

import dev.joist.core.text.Option;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A file, or a directory of files, that appears whole on {@link #commit}. Closing the output
 * without a commit leaves nothing behind. Several threads may write its files.
 */
public interface Output extends Closeable {
  /**
   * Throws if a file cannot be written at this path: something other than a regular file is there,
   * or a file is there and {@code overwrite} is false.
   */
  static void checkReplaceable(StoragePath path, boolean overwrite) throws IOException {
    Optional<PathInfo> old = path.stat();
    if (old.isPresent() && !old.get().isFile()) {
      throw new StorageException(
          "cannot write "
              + path
              + ": it is "
              + (old.get().isDirectory() ? "a directory" : "not a regular file"));
    }
    if (old.isPresent() && !overwrite) {
      throw exists(path);
    }
  }

  /**
   * Returns the exception which says that the path exists, and names the option to overwrite it.
   */
  static StorageException exists(StoragePath path) {
    return new StorageException(path + " exists; replace it with " + Option.OVERWRITE);
  }

  /**
   * Opens the file of a single-file output. For a directory, call {@link #makeDirectory} instead.
   */
  OutputFile file() throws IOException;

  /**
   * Makes the output a directory. Call this before {@link #file(String)}. In an object store, it
   * throws if the prefix is not empty or if overwriting was asked for.
   */
  void makeDirectory() throws IOException;

  /**
   * Opens a new file in the output directory, at a relative path with slashes between its names.
   */
  OutputFile file(String relative) throws IOException;

  /** Creates a scratch file for temporary data that a run needs while it writes the output. */
  default ScratchFile scratch() throws IOException {
    return ScratchFile.temporary();
  }

  /**
   * Makes the committed output readable only by its owner, whatever the permissions of the file
   * that it replaces. Call this before {@link #commit}. It has no effect in an object store.
   */
  default void keepPrivate() {}

  /** Publishes the output at its path. Every file of the output must be finished first. */
  void commit() throws IOException;
}
