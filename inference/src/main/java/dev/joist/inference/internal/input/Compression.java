package dev.joist.inference.internal.input;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** The compressions that input may have, known by their first bytes. */
enum Compression {
  GZIP,
  ZSTD,
  BZIP2;

  static final int MAGIC_LENGTH = 4;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Returns the compression of a file whose first four bytes are {@code magic}, big-endian. */
  static Optional<Compression> of(int magic) {
    if (magic >>> 16 == 0x1F8B) {
      return Optional.of(GZIP);
    }
    // A parallel zstd writer starts with a skippable frame.
    if (magic == 0x28B52FFD || (magic & 0xF0FFFFFF) == 0x502A4D18) {
      return Optional.of(ZSTD);
    }
    return magic >>> 8 == 0x425A68 ? Optional.of(BZIP2) : Optional.empty();
  }

  /** Returns the contents of every member, one after another. */
  InputStream open(InputStream compressed) throws IOException {
    InputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
    return switch (this) {
      case GZIP -> Decoders.gzip(buffered);
      case ZSTD -> Decoders.zstd(buffered);
      case BZIP2 -> Decoders.bzip2(buffered);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A class of its own, so that plain input loads none of these libraries. */
  private static final class Decoders {
    static InputStream gzip(InputStream in) throws IOException {
      return GzipCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    }

    static InputStream zstd(InputStream in) throws IOException {
      return new ZstdInputStreamNoFinalizer(in);
    }

    static InputStream bzip2(InputStream in) throws IOException {
      return new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
    }
  }
}
