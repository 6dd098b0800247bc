package dev.joist.core.codec;

import dev.joist.core.storage.NativeLibrary;
import dev.joist.shaded.org.apache.commons.compress.MemoryLimitException;
import dev.joist.shaded.org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import dev.joist.shaded.org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import dev.joist.shaded.org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;

/** The compression formats that input may have, each recognized by its magic number. */
enum Compression {
  GZIP,
  ZSTD,
  BZIP2,
  XZ,
  LZ4;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Returns the compression of a file whose first four bytes are {@code magic}, big-endian. */
  static Optional<Compression> of(int magic) {
    if (magic >>> 16 == 0x1F8B) {
      return Optional.of(GZIP);
    }
    // Also accept the magic number of a zstd skippable frame, because parallel zstd compressors
    // start their output with one.
    if (magic == 0x28B52FFD || (magic & 0xF0FFFFFF) == 0x502A4D18) {
      return Optional.of(ZSTD);
    }
    return Optional.ofNullable(
        magic >>> 8 == 0x425A68
            ? BZIP2
            : magic == 0xFD377A58 ? XZ : magic == 0x04224D18 ? LZ4 : null);
  }

  /**
   * Returns the decompressed data. Concatenated gzip members, frames or streams are read one after
   * another.
   */
  InputStream open(InputStream compressed) throws IOException {
    BufferedInputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
    return switch (this) {
      case GZIP -> new MemberStream(buffered, GzipCompressorInputStream::new);
      case XZ ->
          XZCompressorInputStream.builder()
              .setInputStream(buffered)
              .setDecompressConcatenated(true)
              .setMemoryLimitKiB(
                  (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2 / 1_024))
              .get();
      case LZ4 -> new Lz4Stream(buffered);
      case ZSTD -> {
        NativeLibrary.ZSTD.load();
        yield new ZstdStream(buffered);
      }
      case BZIP2 -> new MemberStream(buffered, BZip2CompressorInputStream::new);
    };
  }

  /**
   * Returns how much memory the decoder of an xz file allocates, however small the file is. Returns
   * {@link Long#MAX_VALUE} if the file's first bytes do not tell.
   */
  static long xzDecoderBytes(byte[] head) {
    try (InputStream text =
        XZCompressorInputStream.builder().setByteArray(head).setMemoryLimitKiB(1).get()) {
      return text.read() < 0 ? 0 : Long.MAX_VALUE;
    } catch (MemoryLimitException e) {
      return e.getMemoryNeededInKb() * 1_024;
    } catch (IOException cutOrDamaged) {
      return Long.MAX_VALUE;
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
