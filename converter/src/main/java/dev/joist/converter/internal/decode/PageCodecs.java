package dev.joist.converter.internal.decode;

import dev.joist.core.storage.NativeLibrary;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Loads the native libraries that compress and decompress pages. */
public final class PageCodecs {
  private static final NativeLibrary SNAPPY =
      new NativeLibrary("Snappy", "org.xerial.snappy.tempdir", () -> Snappy.maxCompressedLength(0));

  private PageCodecs() {}

  public static void loadLibraryOf(CompressionCodec codec) throws IOException {
    NativeLibrary library = libraryOf(codec);
    if (library != null) {
      library.load();
    }
  }

  /**
   * See {@link NativeLibrary#loadEarly}. Otherwise all workers would wait for the library at the
   * first page.
   */
  public static Closeable loadEarly(CompressionCodec codec) {
    NativeLibrary library = libraryOf(codec);
    return library == null ? () -> {} : library.loadEarly();
  }

  private static @Nullable NativeLibrary libraryOf(CompressionCodec codec) {
    return codec == CompressionCodec.SNAPPY
        ? SNAPPY
        : codec == CompressionCodec.ZSTD ? NativeLibrary.ZSTD : null;
  }
}
