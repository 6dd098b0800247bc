package dev.joist.core.parse;

import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Tape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses one value of a tape's source onto that tape, by the quickest parser that takes it. */
public final class ValueParser {
  /** The scanner gives up at most this far before the end of a token that is cut short. */
  private static final int LONGEST_LOOKAHEAD = 16;

  private final Tape tape;
  private final boolean relaxed;
  private final @Nullable ByteScanner scanner;

  /** Creates a parser for the tape as it now is; {@code scan} false leaves all to Jackson. */
  public ValueParser(Tape tape, boolean relaxed, boolean scan) {
    this.tape = tape;
    this.relaxed = relaxed;
    scanner = scan ? new ByteScanner(tape) : null;
  }

  /**
   * Parses the value at {@code start}. Only a whole value leaves tokens on the tape.
   *
   * @param limit where the bytes end
   * @param more whether the input goes on after them
   */
  public Parsed parse(int start, int limit, boolean more) {
    return parse(start, limit, more, /* jsonLines= */ false);
  }

  /**
   * Like {@link #parse(int, int, boolean)}. In JSON Lines, a string or a comment inside the value
   * must end on its line; otherwise a torn line would swallow the records up to the next end of
   * one.
   */
  public Parsed parse(int start, int limit, boolean more, boolean jsonLines) {
    int token = tape.size();
    if (scanner != null && tape.source()[start] == '{') {
      int end = scanner.record(start);
      if (end >= 0 && end <= limit && end - start <= Limits.RECORD_BYTES) {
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
}
