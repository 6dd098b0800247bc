package dev.joist.converter.parquet;

import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.Serializable;

/**
 * How files are written.
 *
 * @param rowGroupBytes how much JSON a row group covers, at least
 */
public record FileOptions(CompressionCodec codec, long rowGroupBytes) implements Serializable {
  public static FileOptions of(CompressionCodec codec) {
    return new FileOptions(codec, 64 << 20);
  }
}
