package dev.joist.converter.internal.page;

import com.github.luben.zstd.Zstd;
import dev.joist.converter.internal.decode.PageCodecs;
import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.xerial.snappy.Snappy;

/** Compresses pages. */
final class Compressors {
  private static final int SAMPLE_BYTES = 1 << 14;

  /**
   * Snappy's tag byte for a long literal. The next four bytes hold the literal's length minus one.
   */
  private static final int LONG_LITERAL = 63 << 2;

  private Compressors() {}

  /**
   * Replaces the contents of {@code out} with the compressed page.
   *
   * @param isKnownToShrink whether the column's last page {@link #shrank}
   */
  static void compress(CompressionCodec codec, ByteSink page, boolean isKnownToShrink, ByteSink out)
      throws IOException {
    PageCodecs.loadLibraryOf(codec);
    out.resize(0);
    switch (codec) {
      case UNCOMPRESSED -> out.write(page.array(), 0, page.size());
      case SNAPPY -> snappy(page, isKnownToShrink, out);
      case ZSTD -> {
        int bound = Math.toIntExact(Zstd.compressBound(page.size()));
        out.resize(
            (int)
                Zstd.compressByteArray(
                    out.reserve(bound),
                    0,
                    bound,
                    page.array(),
                    0,
                    page.size(),
                    Zstd.defaultCompressionLevel()));
      }
      case GZIP -> {
        try (OutputStream gzip = new GZIPOutputStream(out, 1 << 16)) {
          gzip.write(page.array(), 0, page.size());
        }
      }
      default -> throw new IllegalArgumentException(codec.name());
    }
  }

  /** Returns whether compression has saved more than an eighth. */
  static boolean shrank(int before, int after) {
    return after < before - before / 8;
  }

  /**
   * Compresses a page with Snappy. Snappy is chosen for speed, but is slowest on data that it can
   * barely shrink, such as hashes. For a large page, a 16 KiB sample is therefore compressed first.
   * If the sample shrinks by less than an eighth, the page is stored uncompressed, as one Snappy
   * literal.
   */
  private static void snappy(ByteSink page, boolean isKnownToShrink, ByteSink out)
      throws IOException {
    byte[] room = out.reserve(Snappy.maxCompressedLength(page.size()));
    if (isKnownToShrink
        || page.size() < 8 * SAMPLE_BYTES
        || shrank(
            SAMPLE_BYTES, Snappy.compress(page.array(), page.size() / 2, SAMPLE_BYTES, room, 0))) {
      out.resize(Snappy.compress(page.array(), 0, page.size(), room, 0));
      return;
    }
    RleEncoder.writeVarint(page.size(), out);
    out.write(LONG_LITERAL);
    out.writeInt32(page.size() - 1);
    out.write(page.array(), 0, page.size());
  }
}
