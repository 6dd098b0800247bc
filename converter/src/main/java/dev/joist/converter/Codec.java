package dev.joist.converter;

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
}
