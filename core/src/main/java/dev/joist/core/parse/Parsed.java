package dev.joist.core.parse;

import java.util.List;

/** The result of an attempt to parse one JSON value. */
public sealed interface Parsed {
  /**
   * The value was parsed, and its tokens were added to the tape, the parser's output.
   *
   * @param end the offset after the value
   * @param oneLine true if the value is known to hold no line break; false if it has one or may
   *     have one
   * @param duplicates an error for each key that an object has twice
   */
  record Whole(int end, boolean oneLine, List<ParseError> duplicates) implements Parsed {}

  /**
   * The value is not valid JSON, or exceeds a limit such as the nesting depth. Where the value ends
   * is unknown.
   */
  record Broken(ParseError error) implements Parsed {}

  /**
   * The value may continue past the end of the buffer. Parse the value again when more input has
   * been read.
   */
  record Unfinished() implements Parsed {}
}
