package dev.joist.converter.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;

/**
 * A read position in bytes that hold numbers of variable length: seven bits to a byte, the lowest
 * first, with the high bit set on all bytes but the last.
 */
final class Varints {
  static final int MOST_BYTES = 10;

  private static final int BITS = 7;
  private static final int MORE = 1 << BITS;

  private byte[] bytes = {};
  private int at;

  /** Appends a number that is not negative. */
  static void write(long value, ByteSink out) {
    out.resize(write(value, out.reserve(MOST_BYTES), out.size()));
  }

  /** Writes a number into an array that has room for it, and returns where it ends. */
  static int write(long value, byte[] room, int at) {
    for (; value >= MORE; value >>>= BITS) {
      room[at++] = (byte) (value | MORE);
    }
    room[at] = (byte) value;
    return at + 1;
  }

  Varints moveTo(byte[] bytes, int at) {
    this.bytes = bytes;
    this.at = at;
    return this;
  }

  int position() {
    return at;
  }

  void skip(int length) {
    at += length;
  }

  long next() {
    long value = 0;
    for (int shift = 0; ; shift += BITS) {
      byte part = bytes[at++];
      value |= (long) (part & (MORE - 1)) << shift;
      if (part >= 0) {
        return value;
      }
    }
  }

  long nextWord() {
    at += Long.BYTES;
    return Bytes.word(bytes, at - Long.BYTES);
  }

  /** Reads a length, and that many bytes of UTF-8. */
  String nextText() {
    int length = (int) next();
    at += length;
    return new String(bytes, at - length, length, UTF_8);
  }
}
