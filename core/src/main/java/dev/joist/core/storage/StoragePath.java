package dev.joist.core.storage;

import dev.joist.shaded.org.apache.commons.io.function.IOBiConsumer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** The place of a file or directory in a {@link Storage}. It prints as the user spelled it. */
public interface StoragePath {
  /** How far a {@link #fetch} runs ahead of its reader, which is what it takes in memory. */
  long BYTES_AHEAD = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  /** Returns its last name. */
  String fileName();

  /** Returns a path below it, from names with slashes between them. */
  StoragePath resolve(String relative);

  /** Returns the directory that it lies in. */
  StoragePath parent();

  /** Returns the same text for every spelling of it, with slashes between its names. */
  String identity() throws IOException;

  /** Returns its whole name with a scheme, as a table's metadata holds it. */
  String location();

  /** Returns whether two paths lead to one file. */
  default boolean isSameFile(StoragePath other) throws IOException {
    return identity().equals(other.identity());
  }

  /** Returns whether it is another path, or lies below that. */
  default boolean isWithin(StoragePath other) throws IOException {
    return (identity() + "/").startsWith(other.identity() + "/");
  }

  /** Returns what lies there; empty if nothing does. */
  Optional<PathInfo> stat() throws IOException;

  /** Returns what a directory holds. */
  List<PathInfo> list() throws IOException;

  /**
   * Gives what a directory holds as it is found, each with its path from here. The two hints save a
   * remote storage requests; another may ignore them.
   *
   * @param start what the names that matter start with
   * @param deep whether all that lies below is wanted too
   * @return whether it gave all that lies below
   */
  default boolean list(String start, boolean deep, IOBiConsumer<String, PathInfo> taker)
      throws IOException {
    for (PathInfo entry : list()) {
      taker.accept(entry.path().fileName(), entry);
    }
    return false;
  }

  /** Opens a file, to be read from an offset on. */
  InputStream open(long offset) throws IOException;

  /**
   * Opens a file of which all up to {@code end} will be read. A remote storage starts on that at
   * once, in the background. The stream may go on past the end.
   */
  default InputStream fetch(long start, long end) throws IOException {
    return open(start);
  }

  /**
   * Returns whether directories exist by themselves, and can be closed to a user. In an object
   * store a directory is only a prefix, which exists while some object has it.
   */
  default boolean hasRealDirectories() {
    return true;
  }

  /**
   * Returns whether each request takes long enough that readers should ask early and in large
   * blocks.
   */
  default boolean hasHighLatency() {
    return false;
  }

  /**
   * Returns whether the path of a {@link PathInfo} reads the version that was listed, or else
   * fails.
   */
  default boolean readsListedVersion() {
    return false;
  }

  /** Starts what is to appear at this path. */
  Output create(boolean overwrite) throws IOException;

  /**
   * Makes the rest of a stream the file at this path, in one step. See also {@link
   * Output#keepPrivate}.
   */
  default void replaceWith(InputStream contents, boolean isPrivate) throws IOException {
    try (Output output = create(/* overwrite= */ true);
        OutputFile file = output.file()) {
      if (isPrivate) {
        output.keepPrivate();
      }
      contents.transferTo(file.stream());
      file.finish();
      output.commit();
    }
  }

  /** Starts a file in its place, for a new name that nobody reads before being told of it. */
  OutputFile newFile() throws IOException;

  /** Takes all rights to a file from everyone but its owner. An object store has no such rights. */
  default void restrictToOwner() throws IOException {}

  /** Deletes a file, if it exists. */
  void delete() throws IOException;
}
