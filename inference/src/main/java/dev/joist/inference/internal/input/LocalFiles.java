package dev.joist.inference.internal.input;

import dev.joist.shaded.org.apache.commons.io.input.MemoryMappedFileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens files for one quick read from start to end. */
public final class LocalFiles {
  /** This much is mapped at a time, so the memory in use does not follow the file's size. */
  private static final int WINDOW_BYTES = 16 << 20;

  /**
   * Giving a window back takes an internal call, about which Java 24 warns unless it is allowed.
   */
  private static final boolean CAN_UNMAP =
      Runtime.version().feature() < 24
          || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access"));

  private LocalFiles() {}

  /** Opens a file. A large one is mapped, since a copy from there is several times as fast. */
  public static InputStream open(Path path, long size) throws IOException {
    boolean map =
        CAN_UNMAP && size > WINDOW_BYTES && path.getFileSystem() == FileSystems.getDefault();
    return map ? Mapping.open(path) : Files.newInputStream(path);
  }

  /** A class of its own, so that small files load none of the library. */
  private static final class Mapping {
    static InputStream open(Path path) throws IOException {
      return MemoryMappedFileInputStream.builder().setPath(path).setBufferSize(WINDOW_BYTES).get();
    }
  }
}
