package dev.joist.core.storage;

import java.time.Instant;

/**
 * The metadata of the file or directory at a path.
 *
 * @param size the size of a file in bytes
 * @param version a value that changes when the contents do, such as a modification time or an ETag
 * @param modified when the file was last written, by the storage's clock
 * @param link whether the path is a symbolic link; the other components then describe the link's
 *     target
 */
public record PathInfo(
    StoragePath path, Type type, long size, String version, Instant modified, boolean link) {
  /** The kind of thing at a path. */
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

  PathInfo at(StoragePath samePath) {
    return new PathInfo(samePath, type, size, version, modified, link);
  }
}
