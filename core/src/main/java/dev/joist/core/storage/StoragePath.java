package dev.joist.core.storage;

import dev.joist.shaded.org.apache.commons.io.function.IOBiConsumer;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/**
 * The path of a file or directory in a {@link Storage}. Its {@code toString} is the path as the
 * user wrote it.
 */
public interface StoragePath {
  /**
   * How many bytes a {@link #fetch} may download ahead of its reader and hold in memory: 64 MiB, or
   * a sixteenth of the heap if that is less.
   */
  long BYTES_AHEAD = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  /** Returns the last name of this path, such as {@code b.json} for {@code a/b.json}. */
  String fileName();

  /**
   * Returns a path below this one, given a slash-separated relative path such as {@code a/b.json}.
   */
  StoragePath resolve(String relative);

  /** Returns the directory that contains this path. */
  StoragePath parent();

  /**
   * Returns a canonical form of this path, which is the same however the path was written. The
   * separator is always a slash.
   */
  String identity() throws IOException;

  /**
   * Returns the absolute path with its scheme, such as {@code s3://bucket/key}, as a table's
   * metadata stores it.
   */
  String location();

  /** Returns whether two paths lead to one file. */
  default boolean isSameFile(StoragePath other) throws IOException {
    return identity().equals(other.identity());
  }

  /** Returns whether this path is the same as {@code other} or lies below it. */
  default boolean isWithin(StoragePath other) throws IOException {
    return (identity() + "/").startsWith(other.identity() + "/");
  }

  /** Returns the metadata of the file or directory at this path; empty if there is none. */
  Optional<PathInfo> stat() throws IOException;

  /** Returns the files and directories directly inside this directory. */
  List<PathInfo> list() throws IOException;

  /**
   * Passes each file and directory in this directory to {@code taker} as it is found, with its
   * relative path. {@code start} and {@code deep} are hints that save requests to a remote storage.
   * Other storages may ignore them.
   *
   * @param start a prefix; the caller needs only the names that start with it
   * @param deep whether the caller also wants the contents of all subdirectories
   * @return whether the contents of all subdirectories were passed too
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
   * Opens a file for a caller that will read all bytes from {@code start} to {@code end}. A remote
   * storage starts to download them at once, in the background. The stream may continue past {@code
   * end}.
   */
  default InputStream fetch(long start, long end) throws IOException {
    return open(start);
  }

  /**
   * Returns whether directories exist in their own right and can deny access to a user. In an
   * object store a directory is only a prefix, which exists while some object's key starts with it.
   */
  default boolean hasRealDirectories() {
    return true;
  }

  /**
   * Returns whether each request to this path's storage is slow, as in S3. If so, readers should
   * request data ahead of time and in large blocks.
   */
  default boolean hasHighLatency() {
    return false;
  }

  /**
   * Returns whether a read fails if the file has changed since it was listed. A storage such as S3
   * does this by recording the file's version (its ETag) in the path of each {@link PathInfo}, and
   * checking that version on every read.
   */
  default boolean readsListedVersion() {
    return false;
  }

  /**
   * Returns whether a service removes the files here that no table needs, as S3 Tables does. {@link
   * #delete} then does nothing, and listing may be refused.
   */
  default boolean isManaged() {
    return false;
  }

  /** Opens an output that appears at this path only when it is committed. */
  Output create(boolean overwrite) throws IOException;

  /**
   * Atomically creates or replaces the file at this path with the remaining bytes of a stream.
   *
   * @param isPrivate whether only the owner may read the file, as with {@link Output#keepPrivate}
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

  /**
   * Creates the directories above this path that do not exist yet. Closing the result removes them
   * again, if they are then empty.
   */
  default Closeable createParents() throws IOException {
    return () -> {};
  }

  /**
   * Creates a file directly at this path. Unlike {@link #create}, this method uses no temporary
   * name, so the incomplete file may be visible. Use it only for a new path that nobody reads yet,
   * such as a table's data file before the table commit.
   */
  OutputFile newFile() throws IOException;

  /** Makes this file accessible only to its owner. It has no effect in an object store. */
  default void restrictToOwner() throws IOException {}

  /** Deletes a file, if it exists. */
  void delete() throws IOException;
}
