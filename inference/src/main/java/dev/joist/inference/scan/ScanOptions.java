package dev.joist.inference.scan;

import dev.joist.inference.Progress;
import dev.joist.inference.shape.FileSpread;

/**
 * How to scan.
 *
 * @param chunkBytes the size of a unit of work, which changes no finding
 * @param byteScanner false leaves all parsing to Jackson, which changes nothing but the speed
 * @param perFile whether to keep each shape's {@link FileSpread}
 * @param checksums whether each chunk gets one, for a second pass to compare
 */
public record ScanOptions(
    int chunkBytes,
    boolean byteScanner,
    boolean perFile,
    boolean checksums,
    Screening screening,
    Progress progress) {
  /**
   * Large enough that merging a chunk's shape costs little, and small enough for a core's cache.
   */
  public static final int CHUNK_BYTES = 1 << 20;

  public static final ScanOptions DEFAULT = of(false, Screening.NONE, Progress.NONE);

  public static ScanOptions of(boolean perFile, Screening screening, Progress progress) {
    return new ScanOptions(CHUNK_BYTES, true, perFile, /* checksums= */ false, screening, progress);
  }

  /** Returns these options with another size of chunk, and choice of parser. */
  public ScanOptions withChunks(int chunkBytes, boolean byteScanner) {
    return new ScanOptions(chunkBytes, byteScanner, perFile, checksums, screening, progress);
  }

  public ScanOptions withScreening(Screening screening) {
    return new ScanOptions(chunkBytes, byteScanner, perFile, checksums, screening, progress);
  }

  public ScanOptions withChecksums() {
    return new ScanOptions(
        chunkBytes, byteScanner, perFile, /* checksums= */ true, screening, progress);
  }
}
