package dev.joist.core.tape;

/**
 * Validates and encodes UTF-8 for the JSON parsers, working directly on byte arrays without copying
 * them. Some methods read several bytes at once and need a padded buffer, which is an array with
 * {@link Bytes#PADDING} spare bytes after its data.
 */
public final class Utf8 {
  /**
   * The marker bits of a UTF-8 sequence, such as 110xxxxx 10xxxxxx, indexed by its length. The
   * sequence's last byte is the lowest byte of the int.
   */
  private static final int[] MARKS = {0, 0, 0xC080, 0xE08080, 0xF0808080};

  private Utf8() {}

  /**
   * Returns the offset after the byte order mark at {@code at} of a padded buffer, or {@code at} if
   * there is no mark.
   */
  public static int skipMark(byte[] bytes, int at, int limit) {
    return at + 3 <= limit && (Bytes.int32(bytes, at) & 0xFFFFFF) == 0xBFBBEF ? at + 3 : at;
  }

  public static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }

  /**
   * Returns the length of the multi-byte character at {@code at} of a padded buffer, or 0 if that
   * character is cut short, overlong, a surrogate or beyond Unicode.
   */
  public static int sequenceLength(byte[] bytes, int at) {
    int four = Bytes.int32(bytes, at);
    if ((four & 0xC0E0) == 0x80C0) {
      return (four & 0x1E) != 0 ? 2 : 0;
    }
    if ((four & 0xC0C0F0) == 0x8080E0) {
      int topFiveBits = (four & 0x0F) << 1 | (four >>> 13 & 1);
      return topFiveBits != 0 && topFiveBits != Character.MIN_SURROGATE >> 11 ? 3 : 0;
    }
    if ((four & 0xC0C0C0F8) == 0x808080F0) {
      int plane = (four & 0x07) << 2 | (four >>> 12 & 3);
      return plane >= 1 && plane <= 16 ? 4 : 0;
    }
    return 0;
  }

  /** Returns the offset of the first invalid character that starts before {@code end}, or -1. */
  public static int firstInvalid(byte[] bytes, int start, int end) {
    for (int at = start; at < end; ) {
      int length = bytes[at] >= 0 ? 1 : sequenceLength(bytes, at);
      if (length == 0) {
        return at;
      }
      at += length;
    }
    return -1;
  }

  /**
   * Encodes a string as UTF-8. A lone surrogate becomes invalid bytes that the parsers reject,
   * whereas {@link String#getBytes} would silently turn it into a question mark.
   */
  public static byte[] encode(String text) {
    ByteSink bytes = new ByteSink();
    text.codePoints().forEach(codePoint -> write(codePoint, bytes));
    return bytes.toByteArray();
  }

  /** Appends one code point. */
  public static void write(int codePoint, ByteSink out) {
    int length = codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    // Put six bits of the code point in each byte, with the sequence's last byte lowest. MARKS then
    // adds the bits that mark the lead and continuation bytes.
    int spread =
        (codePoint & 0x3F)
            | (codePoint << 2 & 0x3F00)
            | (codePoint << 4 & 0x3F0000)
            | (codePoint << 6 & 0x7000000);
    int bytes = length == 1 ? codePoint : spread | MARKS[length];
    Bytes.putInt32(
        out.reserve(Integer.BYTES),
        out.size(),
        Integer.reverseBytes(bytes << (Integer.SIZE - Byte.SIZE * length)));
    out.resize(out.size() + length);
  }
}
