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
   * Throws if a file cannot be written at {@code path}. That is so if something other than a
   * regular file is there, or if a file is there and {@code overwrite} is false.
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
   * Returns an exception whose message says that {@code path} already exists and suggests the
   * overwrite option.
   */
  static StorageException exists(StoragePath path) {
    return new StorageException(path + " exists; replace it with " + Option.OVERWRITE);
  }

  /**
   * Opens the file of a single-file output. For a directory, call {@link #makeDirectory} instead.
   */
  OutputFile file() throws IOException;

  /**
   * Makes the output a directory. Call this before {@link #file(String)}. In an object store, this
   * method throws if objects already exist under the output's path, or if the output was created
   * with {@code overwrite}.
   */
  void makeDirectory() throws IOException;

  /**
   * Opens a new file in the output directory, at a slash-separated relative path such as {@code
   * a/b.parquet}.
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
