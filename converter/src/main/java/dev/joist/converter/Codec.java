package dev.joist.converter;

import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.util.Locale;

/** How the pages of a Parquet file are compressed. */
public enum Codec {
  SNAPPY,
  ZSTD,
  GZIP,
  NONE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  CompressionCodec ofParquet() {
    return this == NONE ? CompressionCodec.UNCOMPRESSED : CompressionCodec.valueOf(name());
  }
}
