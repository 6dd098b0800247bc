package dev.joist.core.storage;

import dev.joist.core.text.Option;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A file, or a directory of files, that appears whole on {@link #commit}. Closing it first leaves
 * nothing. Several threads may write its files.
 */
public interface Output extends Closeable {
  /** Says why a file could not be published at a path. */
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

  /** Words the refusal to replace something. */
  static StorageException exists(StoragePath path) {
    return new StorageException(path + " exists; replace it with " + Option.OVERWRITE);
  }

  /** Starts the one file that the output is. */
  OutputFile file() throws IOException;

  /**
   * Makes the output a directory. An object store takes only an empty prefix, and no overwriting.
   */
  void makeDirectory() throws IOException;

  /** Starts a file in that directory, from names with slashes between them. */
  OutputFile file(String relative) throws IOException;

  /** Returns room for what a run sets aside while it makes the output. */
  default ScratchFile scratch() throws IOException {
    return ScratchFile.temporary();
  }

  /**
   * Lets only its owner read it, whoever could read what it replaces. An object store has no such
   * right.
   */
  default void keepPrivate() {}

  /** Makes it appear. Its files must be finished. */
  void commit() throws IOException;
}
