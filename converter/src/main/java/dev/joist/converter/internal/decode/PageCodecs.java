package dev.joist.converter.internal.decode;

import dev.joist.core.storage.NativeLibrary;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.IOException;
import org.xerial.snappy.Snappy;

/** Loads the native libraries that compress and decompress pages. */
public final class PageCodecs {
  private static final NativeLibrary SNAPPY =
      new NativeLibrary("Snappy", "org.xerial.snappy.tempdir", () -> Snappy.maxCompressedLength(0));

  private PageCodecs() {}

  public static void loadLibraryOf(CompressionCodec codec) throws IOException {
    if (codec == CompressionCodec.SNAPPY) {
      SNAPPY.load();
    } else if (codec == CompressionCodec.ZSTD) {
      NativeLibrary.ZSTD.load();
    }
  }
}
