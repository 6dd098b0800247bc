package dev.joist.core.tape;

/**
 * Finds lines and columns in UTF-8 text. A line ends in LF, CRLF or CR. Buffers must have {@link
 * Bytes#PADDING} spare bytes after their data.
 */
public final class Lines {
  /** The byte that starts each record of a JSON text sequence (RFC 7464). */
  public static final byte RECORD_SEPARATOR = 0x1E;

  private static final long LINE_FEEDS = '\n' * Bytes.EACH_BYTE;
  private static final long RETURNS = '\r' * Bytes.EACH_BYTE;

  private static final long SPACES = ' ' * Bytes.EACH_BYTE;

  private Lines() {}

  public static boolean isBreak(byte b) {
    return b == '\n' || b == '\r';
  }

  public static boolean isBlank(byte b) {
    return b == ' ' || b == '\t' || isBreak(b);
  }

  /** Returns the offset of the first byte from {@code at} on that is not blank, or {@code end}. */
  public static int skipBlanks(byte[] text, int at, int end) {
    while (at < end && isBlank(text[at])) {
      at++;
    }
    return at;
  }

  /** Returns the offset of the first line break from {@code at} on, or {@code end}. */
  public static int end(byte[] text, int at, int end) {
    for (; at < end; at += Long.BYTES) {
      long word = Bytes.word(text, at);
      // Test eight bytes at once for LF or CR. The XOR turns a matching byte into zero, and
      // subtracting 1 then sets that byte's high bit. The borrow can falsely mark later bytes, but
      // never earlier ones, so the first marked byte is a real line break.
      long breaks = ((word ^ LINE_FEEDS) - Bytes.EACH_BYTE) | ((word ^ RETURNS) - Bytes.EACH_BYTE);
      breaks &= ~word & Bytes.HIGH_BITS;
      if (breaks != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(breaks) >>> 3));
      }
    }
    return end;
  }

  /** Counts the line breaks in a range that does not start in the middle of a CRLF. */
  public static int count(byte[] text, int from, int to) {
    int lines = 0;
    for (int at = end(text, from, to); at < to; at = end(text, at + 1, to)) {
      lines += text[at] == '\n' && at > from && text[at - 1] == '\r' ? 0 : 1;
    }
    return lines;
  }

  /**
   * Returns how many characters precede the offset {@code to} on its line. The search goes back
   * only as far as {@code from}. If the line starts before {@code from}, the count also includes
   * {@code columnAtFrom}, the number of characters that precede {@code from} on that line.
   */
  public static long column(byte[] text, int from, long columnAtFrom, int to) {
    long column = 0;
    int at = to;
    // Go back a word at a time while it has only ASCII from the space on, and so no line break.
    for (; at - from >= Long.BYTES; at -= Long.BYTES, column += Long.BYTES) {
      long word = Bytes.word(text, at - Long.BYTES);
      if (((word | (word - SPACES)) & Bytes.HIGH_BITS) != 0) {
        break;
      }
    }
    while (--at >= from) {
      if (isBreak(text[at])) {
        return column;
      }
      column += Utf8.isContinuation(text[at]) ? 0 : 1;
    }
    return columnAtFrom + column;
  }

  /**
   * Returns how many blanks precede {@code to} on its line, or -1 if other text precedes it. After
   * a {@link #RECORD_SEPARATOR} the result is 0.
   *
   * @param indentAtFrom the indent at {@code from}, which is used if only spaces and tabs lie
   *     between the two offsets
   */
  public static int indent(byte[] text, int from, int indentAtFrom, int to) {
    for (int at = to - 1; at >= from; at--) {
      if (text[at] == RECORD_SEPARATOR) {
        return 0;
      }
      if (text[at] != ' ' && text[at] != '\t') {
        return isBreak(text[at]) ? to - at - 1 : -1;
      }
    }
    return indentAtFrom < 0 ? -1 : indentAtFrom + to - from;
  }
}
