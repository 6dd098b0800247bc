package dev.joist.iceberg.ledger;

import dev.joist.core.source.Source;
import dev.joist.core.storage.BlockStream;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Tells the bytes of one file from those of another. Two CRCs make one of 64 bits, at a small part
 * of the cost of a cryptographic hash.
 */
public final class Digest {
  static final int BLOCK_BYTES = 1 << 17;

  private final CRC32C first = new CRC32C();
  private final CRC32 second = new CRC32();
  private long size;

  public static String of(Source source) throws IOException {
    Digest digest = new Digest();
    try (InputStream in = digest.watch(source, 0)) {
      IOUtils.copyLarge(
          in,
          OutputStream.nullOutputStream(),
          new byte[(int) Math.min(BLOCK_BYTES, source.size() + 1)]);
    }
    return digest.toString();
  }

  long size() {
    return size;
  }

  /** Takes bytes that lie at a position of the file, but for those that it has taken before. */
  void add(long position, byte[] bytes, int at, int length) {
    int known = (int) Math.min(length, size - position);
    first.update(bytes, at + known, length - known);
    second.update(bytes, at + known, length - known);
    size += length - known;
  }

  /** Opens a source that starts at a position of the file, and takes what is read of it. */
  InputStream watch(Source source, long start) throws IOException {
    InputStream in = source.open();
    return new BlockStream() {
      private long position = start;

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        int count = in.read(into, at, length);
        add(position, into, at, Math.max(count, 0));
        position += Math.max(count, 0);
        return count;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue());
  }
}
