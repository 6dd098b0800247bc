package dev.joist.core.storage.local;

import dev.joist.shaded.org.apache.commons.io.input.MemoryMappedFileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a large file through a mapping, since a copy from there is several times as fast. */
final class MappedFiles {
  /** This much is mapped at a time, so the memory in use does not follow the file's size. */
  private static final int WINDOW_BYTES = 16 << 20;

  /**
   * Giving a window back takes an internal call, about which Java 24 warns unless it is allowed.
   */
  private static final boolean CAN_UNMAP =
      Runtime.version().feature() < 24
          || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access"));

  private MappedFiles() {}

  static boolean suits(Path path) throws IOException {
    return CAN_UNMAP
        && path.getFileSystem() == FileSystems.getDefault()
        && Files.size(path) > WINDOW_BYTES;
  }

  static InputStream open(Path path) throws IOException {
    return MemoryMappedFileInputStream.builder().setPath(path).setBufferSize(WINDOW_BYTES).get();
  }
}
