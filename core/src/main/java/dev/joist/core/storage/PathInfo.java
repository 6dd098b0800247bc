package dev.joist.core.storage;

import java.time.Instant;

/**
 * What a listing says about the file or directory at a path.
 *
 * @param size in bytes, of a file
 * @param version changes when the contents do
 * @param modified when it was last written, by the storage's clock
 * @param link whether the path is a symbolic link to it
 */
public record PathInfo(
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
