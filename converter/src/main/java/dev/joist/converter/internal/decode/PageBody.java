package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.shaded.org.apache.parquet.bytes.ByteBufferInputStream;
import java.nio.ByteBuffer;

/** The decompressed bytes of a page, and the position up to which they have been taken. */
final class PageBody {
  private final byte[] bytes;
  private final int end;
  private int at;

  /** Starts at the first byte of a buffer, which must not change while this object is in use. */
  PageBody(ByteSink contents) {
    bytes = contents.array();
    end = contents.size();
  }

  /** Returns the padded array that holds the page. */
  byte[] array() {
    return bytes;
  }

  int remaining() {
    return end - at;
  }

  int position() {
    return at;
  }

  /** Takes the next bytes, and returns the offset of the first. */
  int take(long count) {
    check(count >= 0 && count <= remaining(), "a page has fewer bytes than its values need");
    at += (int) count;
    return at - (int) count;
  }

  /** Takes the next four bytes, as a little-endian integer. */
  int takeInt32() {
    return Bytes.int32(bytes, take(Integer.BYTES));
  }

  /** Takes the next bytes, as runs of values that have {@code width} bits each. */
  RleDecoder takeRuns(int size, int width) {
    int start = take(size);
    return new RleDecoder(bytes, start, start + size, width);
  }

  /** Returns the bytes that are not taken yet, for a decoder of parquet-column. */
  ByteBufferInputStream rest() {
    return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes, at, remaining()).slice());
  }
}
