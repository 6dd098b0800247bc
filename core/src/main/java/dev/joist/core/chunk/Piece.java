package dev.joist.core.chunk;

import dev.joist.core.parse.ParseError;
import org.jspecify.annotations.Nullable;

/**
 * A part of one file that starts and ends between records.
 *
 * @param file the file's place among the sources
 * @param end where its records stop starting
 * @param limit how far a parser may look, which is at most one byte further
 * @param line the line of its start, if the cutter counts lines
 * @param column how many characters precede its start on that line
 * @param ending what follows it
 * @param error what kept the cutter from handing on the text at its end
 */
public record Piece(
    int file,
    int start,
    int end,
    int limit,
    Framing framing,
    long line,
    long column,
    Ending ending,
    @Nullable ParseError error) {
  /** What follows a piece. */
  public enum Ending {
    MORE,
    END_OF_FILE,
    /** The file goes on, but cannot be read further. */
    CUT_OFF
  }

  /** Returns the piece that is all of a file. */
  public static Piece whole(int start, int end) {
    return new Piece(0, start, end, end, Framing.ofLines(), 1, 0, Ending.END_OF_FILE, null);
  }
}
