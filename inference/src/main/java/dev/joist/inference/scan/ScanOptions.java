package dev.joist.inference.scan;

import dev.joist.inference.Progress;
import dev.joist.inference.shape.FileSpread;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Scan}.
 *
 * @param chunkBytes how many bytes of input a worker takes at a time. The size never affects the
 *     findings
 * @param byteScanner whether to use Joist's own fast parser. If false, Jackson parses everything,
 *     which changes only the speed
 * @param perFile whether to track, for each field, which files have a value that shows its type;
 *     see {@link FileSpread}
 * @param tracesFiles whether a finding about a field gets a location in every file in which it
 *     lies, not only its first five. That needs {@code perFile}
 * @param checksums whether to compute a checksum of each chunk, so that a second pass can detect
 *     changed input
 * @param splitBy how the rows are divided into parts; null if they are not
 */
public record ScanOptions(
    int chunkBytes,
    boolean byteScanner,
    boolean perFile,
    boolean tracesFiles,
    boolean checksums,
    RecordRequirements requirements,
    Progress progress,
    @Nullable SplitBy splitBy) {
  /**
   * The default size of a chunk: 1 MiB. That is large enough that merging each chunk's statistics
   * costs little, and small enough for a core's cache.
   */
  public static final int CHUNK_BYTES = 1 << 20;

  /**
   * How many times as large a chunk is if its rows are split. Each part has statistics of its own
   * to merge for every chunk.
   */
  private static final int SPLIT_CHUNKS = 4;

  public static final ScanOptions DEFAULT = of(false, RecordRequirements.NONE, Progress.NONE);

  public static ScanOptions of(
      boolean perFile, RecordRequirements requirements, Progress progress) {
    return new ScanOptions(
        CHUNK_BYTES,
        true,
        perFile,
        /* tracesFiles= */ false,
        /* checksums= */ false,
        requirements,
        progress,
        /* splitBy= */ null);
  }

  /** Returns these options with another size of chunk, and choice of parser. */
  public ScanOptions withChunks(int chunkBytes, boolean byteScanner) {
    return new ScanOptions(
        chunkBytes, byteScanner, perFile, tracesFiles, checksums, requirements, progress, splitBy);
  }

  public ScanOptions withRequirements(RecordRequirements requirements) {
    return new ScanOptions(
        chunkBytes, byteScanner, perFile, tracesFiles, checksums, requirements, progress, splitBy);
  }

  public ScanOptions withChecksums() {
    return new ScanOptions(
        chunkBytes,
        byteScanner,
        perFile,
        tracesFiles,
        /* checksums= */ true,
        requirements,
        progress,
        splitBy);
  }

  public ScanOptions tracingFiles() {
    return new ScanOptions(
        chunkBytes,
        byteScanner,
        /* perFile= */ true,
        /* tracesFiles= */ true,
        checksums,
        requirements,
        progress,
        splitBy);
  }

  public ScanOptions splitting(SplitBy by) {
    return new ScanOptions(
        SPLIT_CHUNKS * chunkBytes,
        byteScanner,
        perFile,
        tracesFiles,
        checksums,
        requirements,
        progress,
        by);
  }
}
