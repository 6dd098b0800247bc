package dev.joist.core.chunk;

import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Tape;
import java.io.IOException;
import java.util.List;

/**
 * Finds the last boundary between records in a buffer, where one {@link Chunk} can end and the next
 * begin. Such a boundary is called a cut. This class searches one {@link Piece} at a time, which is
 * the part of one file that lies in the buffer.
 *
 * <p>A cut is always exact. In JSON Lines, the brackets around a line break usually prove that a
 * record starts there. Otherwise this class parses the records up to the cut.
 */
public final class CutFinder implements Framer.Listener {
  /**
   * A boundary between two records.
   *
   * @param at the boundary's offset in the buffer
   * @param limit the offset up to which the parser of the text before the cut may look
   * @param framing which lists and objects around the records are still open at the cut
   * @param halted whether an error before the cut ends the reading of the file
   * @param resumes whether a syntax error in the record after the cut is recoverable, by resuming
   *     at the next line
   */
  record Cut(int at, int limit, Framing framing, boolean halted, boolean resumes) {}

  private static final int FIRST_TAIL_BYTES = 1 << 10;

  private final Syntax syntax;
  private final boolean scan;
  private final Tape tape = Tape.forgetful();

  public CutFinder(Syntax syntax, boolean scan) {
    this.syntax = syntax;
    this.scan = scan;
  }

  /**
   * Returns the last record boundary in a piece. The piece runs to the end of the buffer, so its
   * last record may be incomplete. If the piece contains no boundary, returns a cut at the piece's
   * start.
   */
  Cut find(byte[] bytes, Piece piece) {
    // Try lastRecordLine first, because it needs no parsing. Skip it in relaxed syntax, which
    // allows comments: a line inside a comment could look like the start of a record.
    int line =
        piece.framing().isTopLevel() && (!syntax.relaxed() || syntax.isPrinted())
            ? lastRecordLine(bytes, piece.start(), piece.end())
            : -1;
    if (line > 0) {
      Framing framing = piece.framing();
      if (framing.layout == Framing.Layout.UNKNOWN) {
        framing = walk(bytes, piece, piece.start() + 1).framing();
      }
      if (framing.layout != Framing.Layout.UNKNOWN && framing.isTopLevel()) {
        return new Cut(line, line + 1, framing.atStartOfLine(), false, false);
      }
    }
    return walk(bytes, piece, piece.end());
  }

  /**
   * Divides a chunk in two at a boundary between records, near the middle if possible. If the chunk
   * cannot be divided, as when it has just one record, returns a list of only that chunk.
   */
  public List<Chunk> halve(Chunk chunk) {
    List<Piece> pieces = chunk.pieces();
    if (pieces.size() > 1) {
      return List.of(
          chunk.part(pieces.subList(0, pieces.size() / 2)),
          chunk.part(pieces.subList(pieces.size() / 2, pieces.size())));
    }
    Piece piece = pieces.get(0);
    // One long record may span the middle, so each further attempt looks nearer the start.
    for (int length = (piece.end() - piece.start()) / 2; length > 0; length /= 2) {
      Cut cut = walk(chunk.bytes(), piece, piece.start() + length);
      if (!cut.halted() && cut.at() > piece.start() && cut.at() < piece.end()) {
        long column = Lines.column(chunk.bytes(), piece.start(), piece.column(), cut.at());
        return List.of(
            chunk.part(
                List.of(
                    new Piece(
                        piece.file(),
                        piece.start(),
                        cut.at(),
                        cut.at(),
                        piece.framing(),
                        piece.line(),
                        piece.column(),
                        Piece.Ending.MORE,
                        null))),
            chunk.part(
                List.of(
                    new Piece(
                        piece.file(),
                        cut.at(),
                        piece.end(),
                        piece.limit(),
                        cut.framing(),
                        piece.line() + Lines.count(chunk.bytes(), piece.start(), cut.at()),
                        column,
                        piece.ending(),
                        piece.error()))));
      }
    }
    return List.of(chunk);
  }

  /**
   * Returns whether the first bytes of a file, read without decompressing them, are JSON Lines in
   * plain UTF-8.
   */
  static boolean startsJsonLines(Source file, byte[] head, int length, Syntax syntax) {
    int first = new Gaps(head, length, false, false).skip(0, /* topLevel= */ true);
    Piece piece =
        new Piece(
            0,
            first,
            length,
            length,
            Framing.atStartOf(file, syntax),
            1,
            0,
            Piece.Ending.MORE,
            null);
    return head[first] == '{'
        && head[first + 1] != 0
        && new CutFinder(syntax, true).walk(head, piece, first + 1).framing().layout
            == Framing.Layout.LINES;
  }

  /**
   * Returns the last cut that parsing finds, by parsing every record that starts before {@code
   * end}.
   */
  Cut walk(byte[] bytes, Piece piece, int end) {
    tape.reset(bytes);
    ValueParser parser = new ValueParser(tape, syntax.relaxed(), scan);
    Framer framer = new Framer(tape, parser, syntax, piece, /* more= */ true, this);
    boolean halted = framer.run(end) == Framer.Step.HALTED;
    // Free memory before a worker thread parses the same records. The tape (the parser's output)
    // keeps an object for every field path it has seen, and resetting drops those objects if there
    // are very many. Otherwise this thread and the worker would each hold a full set.
    tape.reset(new byte[0]);
    int at = halted ? piece.end() : framer.position();
    return new Cut(at, at, framer.framing(), halted, framer.resumesAfter(at));
  }

  /**
   * Returns the start of the last line that surely begins a record, or -1. Such a line starts with
   * an opening brace or a record separator (0x1E), and the text before the line ends with a closing
   * brace.
   *
   * <p>This test needs no parsing, because the pattern cannot occur inside a valid JSON value. A
   * string cannot contain a line break, and two nested objects would be separated by a comma. If an
   * earlier record is still unclosed at such a line, that record is malformed.
   */
  public static int lastRecordLine(byte[] bytes, int start, int end) {
    for (int at = end - 1; at > start; at--) {
      if ((bytes[at] == '{' || bytes[at] == Lines.RECORD_SEPARATOR)
          && Lines.isBreak(bytes[at - 1])
          && endsRecord(bytes, start, at)) {
        return at;
      }
    }
    return -1;
  }

  /**
   * Like {@link #lastRecordLine(byte[], int, int)}, for the {@code end} bytes of a file that start
   * at {@code offset}. Reads the last 1 KiB of that range first, and more only if needed. The
   * result is relative to {@code offset}.
   */
  static int lastRecordLine(TextStream text, long offset, int end, ByteSink room)
      throws IOException {
    for (int length = Math.min(end, FIRST_TAIL_BYTES);
        ;
        length = (int) Math.min(end, 8L * length)) {
      text.readAt(offset + end - length, room.reserve(length), length);
      int line = lastRecordLine(room.array(), 0, length);
      if (line >= 0 || length == end) {
        return line < 0 ? -1 : end - length + line;
      }
    }
  }

  /** Returns whether the last byte before {@code end} that is not blank is a closing brace. */
  static boolean endsRecord(byte[] bytes, int start, int end) {
    int last = end - 1;
    while (last > start && Lines.isBlank(bytes[last])) {
      last--;
    }
    return bytes[last] == '}';
  }

  @Override
  public void record(int token, int start, int end, boolean oneLine) {
    tape.truncate(token);
  }

  @Override
  public void topLevel(int start, boolean list) {}

  @Override
  public void leaveOut(List<String> keys) {}

  @Override
  public void reject(List<ParseError> errors, int start, int end) {}

  @Override
  public void halt(ParseError error, int start) {}
}
