package dev.joist.core.parse;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Utf8;
import java.util.HexFormat;
import java.util.stream.IntStream;

/**
 * The part of {@link ByteScanner} that reads the contents of strings. A method that meets invalid
 * input returns {@code ~offset}, a negative number, for the offset at which it gave up.
 */
final class StringScanner {
  /**
   * An XOR with this swaps a quote with a space, so that a quote is next to the control characters.
   */
  private static final long QUOTE_TO_SPACE = ('"' ^ ' ') * Bytes.EACH_BYTE;

  private static final long BACKSLASHES = '\\' * Bytes.EACH_BYTE;
  private static final long CARRY_UNLESS_ZERO = 0x7F * Bytes.EACH_BYTE;
  private static final long CARRY_ABOVE_SPACE = (0x7F - ' ') * Bytes.EACH_BYTE;
  private static final int UNICODE_ESCAPE_LENGTH = 6;

  /** The value of each byte as a hexadecimal digit, or -1. */
  private static final int[] HEX_DIGITS =
      IntStream.range(0, 256)
          .map(c -> HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : -1)
          .toArray();

  private final byte[] in;
  private final ByteSink copies;

  StringScanner(byte[] in, ByteSink copies) {
    this.in = in;
    this.copies = copies;
  }

  /** Returns the offset of the next quote, backslash, control character or invalid UTF-8. */
  static int endOfPlainText(byte[] in, int at) {
    while (true) {
      long word = Bytes.word(in, at);
      long stops = stops(word);
      if (stops == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      // Return if the first byte that stopped the scan is ASCII. (stops & -stops) selects that
      // byte's high bit, which is 0 in `word` if the byte is ASCII.
      if ((stops & -stops & word) == 0) {
        return at;
      }
      // Characters outside ASCII mostly come in runs, so check the whole run here.
      do {
        int length = Utf8.sequenceLength(in, at);
        if (length == 0) {
          return at;
        }
        at += length;
      } while (in[at] < 0);
    }
  }

  /**
   * Appends a string's contents to {@code copies}, with its escapes resolved. The contents start at
   * {@code from}, and have no escape before {@code at}. Returns the offset after the closing quote,
   * or a negative number if the string is invalid.
   */
  int unescape(int from, int at) {
    while (true) {
      copies.writePadded(in, from, at - from);
      if (in[at] != '\\') {
        return in[at] == '"' ? at + 1 : ~at;
      }
      from = in[at + 1] == 'u' ? unicodeEscape(at) : shortEscape(at);
      if (from < 0) {
        return from;
      }
      at = endOfPlainText(in, from);
    }
  }

  /**
   * Tests eight bytes at once, and returns a mask with the high bit set for each byte that ends
   * plain text: a quote, a backslash, a control character or a byte outside ASCII.
   *
   * <p>Only the first marked byte is reliable. One addition tests for quotes and control
   * characters, and the other for backslashes. Each sets the high bit of the ASCII bytes that do
   * not match. An addition can carry into the next byte and corrupt that byte's result. But only a
   * non-ASCII byte causes a carry, and a non-ASCII byte is always marked, so any wrong result comes
   * after the first mark.
   */
  private static long stops(long word) {
    long notQuotesOrControls = (word ^ QUOTE_TO_SPACE) + CARRY_ABOVE_SPACE;
    long notBackslashes = (word ^ BACKSLASHES) + CARRY_UNLESS_ZERO;
    return (~(notQuotesOrControls & notBackslashes) | word) & Bytes.HIGH_BITS;
  }

  private int shortEscape(int at) {
    int character =
        switch (in[at + 1]) {
          case '"', '\\', '/' -> in[at + 1];
          case 'n' -> '\n';
          case 'r' -> '\r';
          case 't' -> '\t';
          case 'b' -> '\b';
          case 'f' -> '\f';
          default -> -1;
        };
    copies.write(character);
    return character < 0 ? ~at : at + 2;
  }

  private int unicodeEscape(int at) {
    int codePoint = codeUnit(at);
    int end = at + UNICODE_ESCAPE_LENGTH;
    if (codePoint < 0) {
      return ~at;
    }
    if (Character.isSurrogate((char) codePoint)) {
      int low = in[end] == '\\' && in[end + 1] == 'u' ? codeUnit(end) : -1;
      if (low < 0 || !Character.isSurrogatePair((char) codePoint, (char) low)) {
        return ~at;
      }
      codePoint = Character.toCodePoint((char) codePoint, (char) low);
      end += UNICODE_ESCAPE_LENGTH;
    }
    Utf8.write(codePoint, copies);
    return end;
  }

  /**
   * Returns the UTF-16 code unit of the Unicode escape at {@code at}, or a negative number if one
   * of its four digits is not hexadecimal.
   */
  private int codeUnit(int at) {
    int four = Bytes.int32(in, at + 2);
    return hex(four) << 12 | hex(four >>> 8) << 8 | hex(four >>> 16) << 4 | hex(four >>> 24);
  }

  private static int hex(int inLowestByte) {
    return HEX_DIGITS[inLowestByte & 0xFF];
  }
}
