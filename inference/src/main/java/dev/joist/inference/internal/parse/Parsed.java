package dev.joist.inference.internal.parse;

import java.util.List;

/** What became of an attempt to parse one value. */
public sealed interface Parsed {
  /**
   * The value is on the tape.
   *
   * @param end the offset after it
   * @param oneLine true only if it is known to hold no line break
   * @param duplicates a defect for each key that an object has twice
   */
  record Whole(int end, boolean oneLine, List<Defect> duplicates) implements Parsed {}

  /** The value is not JSON, or is past a limit, so where it ends is unknown. */
  record Broken(Defect defect) implements Parsed {}

  /** The bytes ran out, and the input has more. */
  record Unfinished() implements Parsed {}
}
