package dev.joist.core.chunk;

import dev.joist.core.parse.ParseError;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Utf8;

/** Passes over what lies between values: white space and, under relaxed syntax, comments. */
final class Gaps {

  private final byte[] in;
  private final int limit;
  private final boolean relaxed;
  private final boolean more;

  /**
   * The offset of the first block comment found to have no terminator. No later block comment can
   * have one either, so the search is skipped from this offset on. Repeating the search for each
   * line would take quadratic time.
   */
  private int unclosedFrom = Integer.MAX_VALUE;

  Gaps(byte[] in, int limit, boolean relaxed, boolean more) {
    this.in = in;
    this.limit = limit;
    this.relaxed = relaxed;
    this.more = more;
  }

  int limit() {
    return limit;
  }

  boolean relaxed() {
    return relaxed;
  }

  boolean more() {
    return more;
  }

  /**
   * Skips white space and complete comments, and returns the offset of the first byte after them.
   *
   * @param topLevel whether to skip record separators (0x1E) and byte order marks too. A byte order
   *     mark can appear between records when files were concatenated.
   */
  int skip(int at, boolean topLevel) {
    while (at < limit && in[at] != '{') {
      int next = at;
      if (Lines.isBlank(in[at])) {
        next = isHalfOfLineBreak(at) ? at : at + 1;
      } else if (topLevel && in[at] == Lines.RECORD_SEPARATOR) {
        next = at + 1;
      } else if (topLevel && in[at] < 0) {
        next = Utf8.skipMark(in, at, limit);
      } else if (relaxed) {
        next = endOfComment(at);
      }
      if (next == at) {
        break;
      }
      at = next;
    }
    return at;
  }

  int skipWithinLine(int at) {
    while (at < limit && (in[at] == ' ' || in[at] == '\t')) {
      at++;
    }
    return at;
  }

  /**
   * Returns whether {@link #skip} stopped at this offset only because the buffer ends too soon, so
   * that more input is needed.
   */
  boolean isCutShort(int at) {
    return more && (at >= limit || isHalfOfLineBreak(at) || (relaxed && startsComment(at)));
  }

  /**
   * Returns the error for finding something other than {@code what} at this offset. If a comment
   * starts there in strict JSON, the error suggests relaxed syntax.
   */
  ParseError expected(String what, int at) {
    return !relaxed && startsComment(at)
        ? ParseError.needsRelaxedSyntax(at, "comments")
        : ParseError.malformed(at, "was expecting " + what);
  }

  private boolean isHalfOfLineBreak(int at) {
    return more && at == limit - 1 && in[at] == '\r';
  }

  private boolean startsComment(int at) {
    return at < limit && (in[at] == '#' || in[at] == '/');
  }

  /** Returns the offset after the whole comment here, or {@code at} if there is none. */
  private int endOfComment(int at) {
    byte second = at + 1 < limit && in[at] == '/' ? in[at + 1] : 0;
    if (in[at] == '#' || second == '/') {
      int end = Lines.end(in, at, limit);
      return end == limit && more ? at : end;
    }
    if (second != '*' || at >= unclosedFrom) {
      return at;
    }
    for (int end = at + 3; end < limit; end++) {
      if (in[end] == '/' && in[end - 1] == '*') {
        return end + 1;
      }
    }
    unclosedFrom = at;
    return at;
  }
}
