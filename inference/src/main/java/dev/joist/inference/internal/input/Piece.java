package dev.joist.inference.internal.input;

import dev.joist.inference.internal.parse.Defect;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one file that starts and ends between records.
 *
 * @param file the file's place among the sources
 * @param end where its records stop starting
 * @param limit how far a parser may look, which is at most one byte further
 * @param column how many characters precede its start on that line
 * @param ending what follows it
 * @param defect what kept the cutter from handing on the text at its end
 */
public record Piece(
    int file,
    int start,
    int end,
    int limit,
    Framing framing,
    long column,
    Ending ending,
    @Nullable Defect defect) {
  /** What follows a piece. */
  public enum Ending {
    MORE,
    END_OF_FILE,
    /** The file goes on, but cannot be read further. */
    CUT_OFF
  }
}
