package dev.joist.converter.parquet;

import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.Serializable;

/**
 * The codec and sizes of the Parquet files to write.
 *
 * @param rowGroupBytes about how many bytes of input JSON a row group covers before it ends
 * @param fileBytes about the size at which a file ends and the next starts
 */
public record FileOptions(CompressionCodec codec, long rowGroupBytes, long fileBytes)
    implements Serializable {
  public static FileOptions of(CompressionCodec codec) {
    return new FileOptions(codec, 64 << 20, Long.MAX_VALUE);
  }

  /**
   * Returns these options with a target file size. A file can end only between row groups, so the
   * row group size is capped at half of that size.
   */
  public FileOptions rollingAt(long bytes) {
    return new FileOptions(codec, Math.min(rowGroupBytes, bytes / 2), bytes);
  }
}
