package dev.joist.core.chunk;

import dev.joist.core.parse.ParseError;
import org.jspecify.annotations.Nullable;

/**
 * The part of one input file that lies in a {@link Chunk}, a buffer of about 1 MiB that is parsed
 * as one task. A piece starts and ends at record boundaries. Its offsets are into the chunk's
 * buffer.
 *
 * @param file the file's index in the list of input files
 * @param end every record of the piece starts before this offset
 * @param limit the offset up to which a parser may look, at most one byte after {@code end}
 * @param framing which lists and objects around the records are open at {@code start}
 * @param line the line number of {@code start}. It is valid only if line counting was enabled in
 *     the {@link Cutter} that created this piece.
 * @param column how many characters precede {@code start} on its line
 * @param ending what follows the piece in its file
 * @param error why the text after {@code end} could not be read, such as damaged gzip data or a
 *     record that is too long; otherwise null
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
  /** What follows a piece in its file. */
  public enum Ending {
    MORE,
    END_OF_FILE,
    /** The file goes on, but cannot be read further. */
    CUT_OFF
  }

  /** Returns a piece that covers a whole file of JSON Lines. */
  public static Piece whole(int start, int end) {
    return new Piece(0, start, end, end, Framing.ofLines(), 1, 0, Ending.END_OF_FILE, null);
  }
}
