package dev.joist.converter.parquet;

import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.Serializable;

/**
 * How files are written.
 *
 * @param rowGroupBytes how much JSON a row group covers, at least
 * @param fileBytes about the size at which the next file starts
 */
public record FileOptions(CompressionCodec codec, long rowGroupBytes, long fileBytes)
    implements Serializable {
  public static FileOptions of(CompressionCodec codec) {
    return new FileOptions(codec, 64 << 20, Long.MAX_VALUE);
  }

  /** A file ends between row groups, so a small one needs small groups. */
  public FileOptions rollingAt(long bytes) {
    return new FileOptions(codec, Math.min(rowGroupBytes, bytes / 2), bytes);
  }
}
