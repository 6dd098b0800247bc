package dev.joist.core.parse;

import dev.joist.core.tape.Lines;

/**
 * Stops the parser at the end of a JSON Lines line that has an unclosed string or block comment.
 * Such a line is malformed, and the parser must not continue into the next line. This class is used
 * for relaxed JSON, which allows comments and single quotes.
 */
final class LineTracker {
  private enum State {
    PLAIN,
    SLASH,
    STRING,
    ESCAPE,
    LINE_COMMENT,
    BLOCK_COMMENT,
    STAR
  }

  private State state = State.PLAIN;
  private byte quote;

  /**
   * Consumes bytes up to {@code end} or through the next line break, and returns the offset
   * reached. Stops before a line break that lies inside a string or a block comment.
   */
  int advance(byte[] text, int at, int end) {
    for (; at < end; at++) {
      if (Lines.isBreak(text[at])) {
        if (state != State.PLAIN && state != State.SLASH && state != State.LINE_COMMENT) {
          return at;
        }
        state = State.PLAIN;
        return at + 1;
      }
      state = after(text[at]);
    }
    return end;
  }

  private State after(byte b) {
    return switch (state) {
      case PLAIN -> {
        quote = b;
        yield b == '"' || b == '\''
            ? State.STRING
            : b == '/' ? State.SLASH : b == '#' ? State.LINE_COMMENT : State.PLAIN;
      }
      case SLASH -> b == '*' ? State.BLOCK_COMMENT : State.LINE_COMMENT;
      case STRING -> b == quote ? State.PLAIN : b == '\\' ? State.ESCAPE : State.STRING;
      case ESCAPE -> State.STRING;
      case LINE_COMMENT -> State.LINE_COMMENT;
      case BLOCK_COMMENT -> b == '*' ? State.STAR : State.BLOCK_COMMENT;
      case STAR -> b == '/' ? State.PLAIN : b == '*' ? State.STAR : State.BLOCK_COMMENT;
    };
  }
}
