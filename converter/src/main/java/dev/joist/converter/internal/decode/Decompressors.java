package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.brotli.dec.BrotliInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages, to exactly the size that their headers state. */
public final class Decompressors {
  /** Hadoop's framing of LZ4 starts each block with two sizes: the plain one and the stored one. */
  private static final int HADOOP_HEADER = 2 * Integer.BYTES;

  /** Some compressed bytes, which are a slice of an array. */
  @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
  public record Block(byte[] bytes, int start, int length) {}

  private Decompressors() {}

  /**
   * Appends a page's plain bytes to {@code out}.
   *
   * @throws UnreadableParquet if the page does not decompress to {@code size} bytes
   */
  public static void decompress(CompressionCodec codec, Block page, int size, ByteSink out)
      throws IOException {
    PageCodecs.loadLibraryOf(codec);
    int end = out.size() + size;
    try {
      switch (codec) {
        case UNCOMPRESSED -> out.write(page.bytes, page.start, page.length);
        case SNAPPY -> snappy(page, size, out);
        case ZSTD -> zstd(page, size, out);
        case GZIP -> copy(new GZIPInputStream(stream(page), 1 << 16), size, out);
        case BROTLI -> copy(new BrotliInputStream(stream(page)), size, out);
        case LZ4_RAW -> lz4(page, size, out);
        case LZ4 -> oldLz4(page, size, out);
        case LZO ->
            throw new UnreadableParquet("it is compressed with LZO, which Joist does not read");
      }
    } catch (IOException | ZstdException | IllegalStateException | IllegalArgumentException e) {
      throw UnreadableParquet.damaged("a page cannot be decompressed");
    }
    check(out.size() == end, "a page does not have the size that its header says");
  }

  private static void snappy(Block page, int size, ByteSink out) throws IOException {
    // The native library writes as many bytes as the page says, whatever room the array has.
    if (Snappy.uncompressedLength(page.bytes, page.start, page.length) == size) {
      Snappy.uncompress(page.bytes, page.start, page.length, out.reserve(size), out.size());
      out.resize(out.size() + size);
    }
  }

  private static void zstd(Block page, int size, ByteSink out) {
    long count =
        Zstd.decompressByteArray(
            out.reserve(size), out.size(), size, page.bytes, page.start, page.length);
    out.resize(out.size() + (int) count);
  }

  private static void lz4(Block page, int size, ByteSink out) throws IOException {
    copy(new BlockLZ4CompressorInputStream(stream(page)), size, out);
  }

  /**
   * Decompresses the codec that Parquet calls LZ4. Spark and Hive write blocks in Hadoop's framing,
   * whereas old releases of PyArrow wrote one bare block.
   */
  private static void oldLz4(Block page, int size, ByteSink out) throws IOException {
    ByteBuffer frames = ByteBuffer.wrap(page.bytes, page.start, page.length);
    int first = page.length < HADOOP_HEADER ? -1 : frames.getInt(page.start);
    if (first <= 0 || first > size) {
      lz4(page, size, out);
      return;
    }
    for (int end = out.size() + size; out.size() < end && frames.remaining() >= HADOOP_HEADER; ) {
      int plain = frames.getInt();
      check(plain > 0 && plain <= end - out.size(), "a page cannot be decompressed");
      // Hadoop compresses a large block in several parts, each with its stored size.
      for (int blockEnd = out.size() + plain; out.size() < blockEnd; ) {
        int stored = frames.remaining() < Integer.BYTES ? -1 : frames.getInt();
        check(stored > 0 && stored <= frames.remaining(), "a page cannot be decompressed");
        lz4(new Block(page.bytes, frames.position(), stored), blockEnd - out.size(), out);
        frames.position(frames.position() + stored);
      }
    }
  }

  /**
   * Appends a stream's bytes. One byte more than {@code size} is taken, to show a longer stream.
   */
  private static void copy(InputStream in, int size, ByteSink out) throws IOException {
    try (in) {
      IOUtils.copyLarge(in, out, 0, size + 1L);
    }
  }

  private static InputStream stream(Block page) {
    return new ByteArrayInputStream(page.bytes, page.start, page.length);
  }
}
