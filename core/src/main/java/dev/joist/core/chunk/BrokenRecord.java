package dev.joist.core.chunk;

import dev.joist.core.parse.Parsed;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Tape;

/**
 * Finds where a malformed record in a JSON Lines file ends, so that reading can resume after it.
 * Usually the record is just one line. But a record may span several lines, and resuming in the
 * middle would load a nested object as a separate row. So later lines count as part of the record
 * if they clearly continue it, for example if they are indented more deeply.
 *
 * @param limit the offset at which the available text ends
 * @param more whether text after the limit is still to come
 * @param endsFile whether the limit is the end of the file, and not just the end of one {@link
 *     Chunk} of the file
 */
record BrokenRecord(Tape tape, ValueParser parser, int limit, boolean more, boolean endsFile) {
  static final int TOO_SOON_TO_SAY = -1;

  /**
   * Returns the offset at which the broken record ends, or {@link #TOO_SOON_TO_SAY} if that depends
   * on text after the limit.
   *
   * @param indent how many blanks precede the record on its first line
   * @param lineEnd the offset at which the record's first line ends
   */
  int end(int indent, int lineEnd) {
    byte[] in = tape.source();
    int end = lineEnd;
    while (true) {
      int next = Lines.skipBlanks(in, end, limit);
      if (next == limit) {
        return more ? TOO_SOON_TO_SAY : end;
      }
      boolean continues =
          Lines.indent(in, end, -1, next) > indent || (end > lineEnd && followsAValue(in[next]));
      if (!continues) {
        int start = next;
        next = afterNestedValue(end, next);
        if (next == limit && endsFile && awaitsValue(end) && (end > lineEnd || spansLines(start))) {
          // The file is truncated in the middle of a multi-line record. The object or list at
          // `start` is nested in that record, so the record extends to the file's last line.
          return Lines.end(in, lastNonBlank(limit), limit);
        }
        if (next == TOO_SOON_TO_SAY || next == limit || !followsAValue(in[next])) {
          return next == TOO_SOON_TO_SAY || (next == limit && more) ? TOO_SOON_TO_SAY : end;
        }
      }
      end = Lines.end(in, next, limit);
    }
  }

  /**
   * Skips the object or list at {@code start}, and returns the offset of the next byte that is not
   * blank. Returns {@code start} if no valid object or list starts there, or if the previous line
   * ends with a closing brace and so looks complete. Returns {@link #TOO_SOON_TO_SAY} if more text
   * is needed.
   */
  private int afterNestedValue(int lineEnd, int start) {
    byte[] in = tape.source();
    if ((in[start] != '{' && in[start] != '[') || CutFinder.endsRecord(in, 0, lineEnd)) {
      return start;
    }
    int token = tape.size();
    Parsed value = parser.parse(start, limit, more, /* jsonLines= */ true);
    tape.truncate(token);
    return value instanceof Parsed.Whole whole
        ? Lines.skipBlanks(in, whole.end(), limit)
        : value instanceof Parsed.Broken ? start : TOO_SOON_TO_SAY;
  }

  private boolean spansLines(int start) {
    return Lines.end(tape.source(), start, limit) < lastNonBlank(limit);
  }

  private boolean awaitsValue(int end) {
    byte last = tape.source()[lastNonBlank(end)];
    return last == '[' || last == ',' || last == ':';
  }

  private int lastNonBlank(int end) {
    int last = end - 1;
    while (Lines.isBlank(tape.source()[last])) {
      last--;
    }
    return last;
  }

  private static boolean followsAValue(byte b) {
    return b == '}' || b == ']' || b == ',';
  }
}
