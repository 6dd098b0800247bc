package dev.joist.core.parse;

import java.util.List;

/** What became of an attempt to parse one value. */
public sealed interface Parsed {
  /**
   * The value is on the tape.
   *
   * @param end the offset after it
   * @param oneLine true only if it is known to hold no line break
   * @param duplicates an error for each key that an object has twice
   */
  record Whole(int end, boolean oneLine, List<ParseError> duplicates) implements Parsed {}

  /** The value is not JSON, or is past a limit, so where it ends is unknown. */
  record Broken(ParseError error) implements Parsed {}

  /** The bytes ran out, and the input has more. */
  record Unfinished() implements Parsed {}
}
