package dev.joist.inference.spi.scan;

import dev.joist.inference.Progress;
import dev.joist.inference.spi.shape.FileSpread;

/**
 * How to scan.
 *
 * @param chunkBytes the size of a unit of work, which changes no finding
 * @param byteScanner false leaves all parsing to Jackson, which changes nothing but the speed
 * @param perFile whether to keep each shape's {@link FileSpread}
 */
public record ScanOptions(int chunkBytes, boolean byteScanner, boolean perFile, Progress progress) {
  /** A chunk of this size and its tape stay in a core's cache. */
  public static final int CHUNK_BYTES = 1 << 20;

  public static final ScanOptions DEFAULT =
      new ScanOptions(CHUNK_BYTES, true, false, Progress.NONE);

  /** Returns these options with another size of chunk, and choice of parser. */
  public ScanOptions withChunks(int chunkBytes, boolean byteScanner) {
    return new ScanOptions(chunkBytes, byteScanner, perFile, progress);
  }
}
