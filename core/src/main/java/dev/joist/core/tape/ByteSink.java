package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/**
 * A growable byte buffer whose array callers may read and write directly. The array is padded: it
 * always has {@link Bytes#PADDING} spare bytes after the data.
 */
public final class ByteSink extends OutputStream {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private byte[] bytes = new byte[Bytes.PADDING];
  private int size;

  /** Returns the array, which is replaced when the buffer grows. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /**
   * Sets the size, either to drop bytes from the end or to include bytes written directly to the
   * array after {@link #reserve}.
   */
  public void resize(int size) {
    this.size = size;
  }

  /** Makes room for {@code more} bytes after the present ones, and returns the array. */
  public byte[] reserve(int more) {
    if (more > bytes.length - Bytes.PADDING - size) {
      grow(more);
    }
    return bytes;
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int at, int length) {
    System.arraycopy(source, at, reserve(length), size, length);
    size += length;
  }

  /**
   * Appends a slice of an array that has {@link Bytes#PADDING} spare bytes after its data. For up
   * to 16 bytes this is faster than {@link #write(byte[], int, int)}.
   */
  public void writePadded(byte[] source, int at, int length) {
    Bytes.copy(source, at, reserve(length), size, length);
    size += length;
  }

  public void writeInt32(int value) {
    Bytes.putInt32(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  public void writeWord(long value) {
    Bytes.putWord(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  /** Appends text as UTF-8. */
  public void writeText(String text) {
    write(text.getBytes(UTF_8));
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Returns the contents as UTF-8 text. */
  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  private void grow(int more) {
    long needed = (long) size + more + Bytes.PADDING;
    if (needed > LARGEST_ARRAY) {
      throw new OutOfMemoryError("a single record or page grew past 2 GB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST_ARRAY, Math.max(needed, size * 3L / 2)));
  }
}
