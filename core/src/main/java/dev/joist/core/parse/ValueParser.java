package dev.joist.core.parse;

import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Tape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses one JSON value, and appends its tokens to a {@link Tape}, a flat list of tokens. The input
 * is the tape's {@link Tape#source} buffer. The parser tries the fast {@link ByteScanner} first,
 * and falls back to {@link JacksonParser}.
 */
public final class ValueParser {
  /**
   * The distance from the buffer's end, in bytes, within which a {@link ByteScanner} failure is
   * inconclusive. The buffer may simply end in the middle of a token, such as {@code fal} for
   * {@code false}, so the parser asks for more input.
   */
  private static final int LONGEST_LOOKAHEAD = 16;

  private final Tape tape;
  private final boolean relaxed;
  private final @Nullable ByteScanner scanner;

  /**
   * Creates a parser that is valid until the tape is next reset. If {@code scan} is false, Jackson
   * parses everything and the byte scanner is not used.
   */
  public ValueParser(Tape tape, boolean relaxed, boolean scan) {
    this.tape = tape;
    this.relaxed = relaxed;
    scanner = scan ? new ByteScanner(tape) : null;
  }

  /**
   * Parses the value at {@code start}. Tokens stay on the tape only if the result is {@link
   * Parsed.Whole}.
   *
   * @param limit the offset at which the available bytes end
   * @param more whether the input goes on after {@code limit}
   */
  public Parsed parse(int start, int limit, boolean more) {
    return parse(start, limit, more, /* jsonLines= */ false);
  }

  /**
   * Like {@link #parse(int, int, boolean)}. If {@code jsonLines} is true, a string or a comment
   * inside the value must end on the line where it starts. Without this rule, a line truncated
   * inside a string or comment would swallow the records after it, until some later line happened
   * to close that string or comment.
   */
  public Parsed parse(int start, int limit, boolean more, boolean jsonLines) {
    int token = tape.size();
    if (scanner != null && tape.source()[start] == '{') {
      int end = scanner.record(start);
      if (isWhole(start, end, limit)) {
        return new Parsed.Whole(end, !scanner.sawLineBreak(), List.of());
      }
      tape.truncate(token);
      if (more && end < 0 && ~end + LONGEST_LOOKAHEAD >= limit) {
        return new Parsed.Unfinished();
      }
    }
    Parsed parsed = new JacksonParser(tape, start, limit, more, jsonLines).parse(relaxed);
    if (!(parsed instanceof Parsed.Whole)) {
      tape.truncate(token);
    }
    return parsed;
  }

  /**
   * Parses an object with the fast scanner alone, and returns the offset after it. Returns -1, and
   * adds no token, if {@link #parse} must decide.
   */
  public int scanRecord(int start, int limit) {
    if (scanner == null || tape.source()[start] != '{') {
      return -1;
    }
    int token = tape.size();
    int end = scanner.record(start);
    if (isWhole(start, end, limit)) {
      return end;
    }
    tape.truncate(token);
    return -1;
  }

  /** Returns whether the object that {@link #scanRecord} last took has no line break. */
  public boolean scannedOneLine() {
    return scanner != null && !scanner.sawLineBreak();
  }

  /**
   * Parses a text that should be exactly one record, and returns its errors. The byte at {@code
   * end} must be 0. After an error, tokens may be left on the tape.
   */
  public List<ParseError> parseRecord(int from, int end) {
    byte[] bytes = tape.source();
    int token = tape.size();
    int start = Lines.skipBlanks(bytes, from, end);
    Parsed parsed = parse(start, end, /* more= */ false);
    if (!(parsed instanceof Parsed.Whole whole)) {
      return List.of(((Parsed.Broken) parsed).error());
    }
    int after = Lines.skipBlanks(bytes, whole.end(), end);
    if (after < end) {
      return List.of(ParseError.malformed(after, "more text follows the record"));
    }
    return tape.tag(token) == Tape.OBJECT
        ? whole.duplicates()
        : List.of(ParseError.notAnObject(tape.kind(token), start));
  }

  private static boolean isWhole(int start, int end, int limit) {
    return end >= 0 && end <= limit && end - start <= Limits.RECORD_BYTES;
  }
}
