package dev.joist.core.storage;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The place of a file or directory in a {@link Storage}. It prints as the user spelled it. */
public interface StoragePath {
  /**
   * What lies at a path.
   *
   * @param size in bytes, of a file
   * @param version changes when the contents do
   * @param modified when it was last written, by the storage's clock
   * @param link whether the path is a symbolic link to it
   */
  record Entry(
      StoragePath path, Type type, long size, String version, Instant modified, boolean link) {
    /** What sort of thing it is. */
    public enum Type {
      FILE,
      DIRECTORY,
      /** A named pipe or a device, which can be read only once. */
      STREAM
    }

    public boolean isFile() {
      return type == Type.FILE;
    }

    public boolean isDirectory() {
      return type == Type.DIRECTORY;
    }
  }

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
  Optional<Entry> stat() throws IOException;

  /** Returns what a directory holds. */
  List<Entry> list() throws IOException;

  /** Opens a file, to be read from an offset on. */
  InputStream open(long offset) throws IOException;

  /** Starts what is to appear at this path. */
  Output create(boolean overwrite) throws IOException;

  /** Makes the rest of a stream the file at this path, in one step. */
  default void replaceWith(InputStream contents) throws IOException {
    try (Output output = create(/* overwrite= */ true);
        OutputFile file = output.file()) {
      contents.transferTo(file.stream());
      file.finish();
      output.commit();
    }
  }

  /** Starts a file in its place, for a new name that nobody reads before being told of it. */
  OutputFile newFile() throws IOException;

  /** Deletes it, if it exists, with all below it. No link is followed. */
  void delete() throws IOException;
}
