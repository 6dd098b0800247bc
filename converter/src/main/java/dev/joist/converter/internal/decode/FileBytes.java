package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Reads ranges of one file. No stream stays open between calls, so a reader of thousands of columns
 * holds no connection or file handle.
 */
public final class FileBytes {
  /**
   * How much of a file's end is read at once and kept. That covers most footers and small files.
   */
  private static final int TAIL_BYTES = 1 << 17;

  private final Opener opener;
  private final long size;
  private final byte[] tail;

  /** Opens a file for a caller that reads all bytes from {@code start} to {@code end}. */
  public interface Opener {
    InputStream open(long start, long end) throws IOException;
  }

  public FileBytes(Opener opener, long size) throws IOException {
    this.opener = opener;
    this.size = size;
    tail = new byte[(int) Math.min(size, TAIL_BYTES)];
    fill(tail, size - tail.length, tail.length);
  }

  public long size() {
    return size;
  }

  /** Returns a range of the file, in a buffer whose array may hold other bytes too. */
  public ByteBuffer read(long start, int length) throws IOException {
    long tailStart = size - tail.length;
    if (start >= tailStart) {
      return ByteBuffer.wrap(tail, (int) (start - tailStart), length).slice();
    }
    byte[] bytes = new byte[length];
    fill(bytes, start, length);
    return ByteBuffer.wrap(bytes);
  }

  private void fill(byte[] into, long start, int length) throws IOException {
    if (length > 0) {
      try (InputStream in = opener.open(start, start + length)) {
        check(in.readNBytes(into, 0, length) == length, "it is shorter than it was");
      }
    }
  }
}
