package dev.joist.core.chunk;

import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.Decompressed;
import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Tape;
import dev.joist.core.work.Workers;
import dev.joist.shaded.org.apache.commons.io.ByteOrderMark;
import dev.joist.shaded.org.apache.commons.io.input.BOMInputStream;
import dev.joist.shaded.org.apache.commons.io.input.BoundedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The position at which to resume reading a JSON Lines file that has grown. Reading from this
 * position yields only the rows that the earlier read did not, so no row is lost or repeated.
 *
 * @param offset the byte offset in the file's text, after decompression
 * @param line the number of the line that the offset lies on
 */
public record ResumePoint(long offset, long line) {
  private static final int CHUNK_BYTES = 1 << 20;
  private static final int FIRST_LOOKAHEAD_BYTES = 1 << 16;

  /** The range of bytes of one record, or of text that was rejected. */
  private record Span(int start, int end, boolean isRecord) {}

  /**
   * The records and rejected text that a {@link Framer} found in some input, and where the framer
   * stopped.
   */
  private record Reading(List<Span> spans, Framer.Step step, int position, Framing framing) {}

  /**
   * Finds where to resume a file that has grown since it was last read. The earlier read covered
   * the whole text, which was then {@code length} bytes long. If that text ended in a half-written
   * record, reading resumes at the start of that record.
   *
   * @return empty if the file is not JSON Lines in UTF-8. Also empty if the appended text shows
   *     that a line already read as a record is really part of a larger record.
   */
  public static Optional<ResumePoint> after(long length, Source grown, Syntax syntax)
      throws IOException {
    try (BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(new Decompressed(grown.open()))
            .setByteOrderMarks(
                ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_32BE)
            .get()) {
      if (text.hasBOM()) {
        return Optional.empty();
      }
      InputStream before =
          BoundedInputStream.builder().setInputStream(text).setMaxCount(length).get();
      Chunk last =
          lastChunk(
              new Source.OfStream(FileNames.withoutCompression(grown.name()), before), syntax);
      Piece end = last.pieces().get(last.pieces().size() - 1);
      if (end.ending() != Piece.Ending.END_OF_FILE) {
        return Optional.empty();
      }
      ByteSink tail = new ByteSink();
      tail.write(last.bytes(), end.start(), end.end() - end.start());
      long tailStart = length - tail.size();
      return offsetIn(tail, end.framing(), text, syntax)
          .map(
              offset ->
                  new ResumePoint(
                      tailStart + offset, end.line() + Lines.count(tail.array(), 0, offset)));
    }
  }

  private static Chunk lastChunk(Source source, Syntax syntax) throws IOException {
    Cutter.Settings settings =
        new Cutter.Settings(syntax, CHUNK_BYTES, /* scan= */ true, /* countsLines= */ true);
    try (ChunkReader chunks = new ChunkReader(List.of(source), settings, new Workers(1))) {
      Chunk last = requireNonNull(chunks.next());
      for (Chunk next = chunks.next(); next != null; next = chunks.next()) {
        chunks.recycle(last);
        last = next;
      }
      return last;
    }
  }

  /**
   * Returns the offset in {@code tail} at which to resume, or empty if the file cannot be resumed.
   *
   * @param tail the last part of the text that the file had before it grew. This part starts at a
   *     record boundary.
   * @param added the text that was appended since
   */
  private static Optional<Integer> offsetIn(
      ByteSink tail, Framing framing, InputStream added, Syntax syntax) throws IOException {
    int oldEnd = tail.size();
    Reading then = read(tail, oldEnd, framing, syntax, /* more= */ false);
    if (then.step == Framer.Step.HALTED
        || then.framing.layout != Framing.Layout.LINES
        || !then.framing.isTopLevel()) {
      return Optional.empty();
    }
    // The appended text can change the meaning of the old text's end, for example by closing a
    // comment. Find where that uncertain part starts: with more = true, the Framer stops just
    // before it.
    int settled = read(tail, oldEnd, framing, syntax, /* more= */ true).position;
    List<Span> now = readOn(tail, oldEnd, framing, added, syntax).spans;
    int same = 0;
    while (same < then.spans.size()
        && same < now.size()
        && then.spans.get(same).equals(now.get(same))) {
      same++;
    }
    if (then.spans.stream().skip(same).anyMatch(Span::isRecord)) {
      return Optional.empty();
    }
    int offset = Math.max(settled, same == 0 ? 0 : then.spans.get(same - 1).end);
    // Move back to include the line's indentation. The resumed read needs the indentation to tell
    // whether the line continues a malformed record.
    while (offset > 0 && (tail.array()[offset - 1] == ' ' || tail.array()[offset - 1] == '\t')) {
      offset--;
    }
    return Optional.of(offset);
  }

  /**
   * Reads every record that starts before {@code oldEnd}, where the file used to end. Appends as
   * much of the file's new text ({@code added}) to {@code tail} as is needed to finish those
   * records.
   */
  private static Reading readOn(
      ByteSink tail, int oldEnd, Framing framing, InputStream added, Syntax syntax)
      throws IOException {
    for (int wanted = FIRST_LOOKAHEAD_BYTES; ; wanted = tail.size()) {
      byte[] block = added.readNBytes(wanted);
      tail.write(block);
      boolean more = block.length == wanted && tail.size() <= Limits.RECORD_BYTES;
      Reading reading = read(tail, oldEnd, framing, syntax, more);
      if (!more || reading.step != Framer.Step.NEEDS_MORE) {
        return reading;
      }
    }
  }

  private static Reading read(
      ByteSink text, int end, Framing framing, Syntax syntax, boolean more) {
    Tape tape = Tape.forgetful();
    byte[] bytes = text.reserve(Bytes.PADDING);
    bytes[text.size()] = 0;
    tape.reset(bytes);
    List<Span> spans = new ArrayList<>();
    Framer.Listener listener =
        new Framer.Listener() {
          @Override
          public void record(int token, int start, int end, boolean oneLine) {
            tape.truncate(token);
            spans.add(new Span(start, end, /* isRecord= */ true));
          }

          @Override
          public void reject(List<ParseError> errors, int start, int end) {
            spans.add(new Span(start, end, /* isRecord= */ false));
          }

          @Override
          public void topLevel(int start, boolean list) {}

          @Override
          public void leaveOut(List<String> keys) {}

          @Override
          public void halt(ParseError error, int start) {}
        };
    Piece.Ending ending = more ? Piece.Ending.MORE : Piece.Ending.END_OF_FILE;
    Piece piece = new Piece(0, 0, text.size(), text.size(), framing, 1, 0, ending, null);
    Framer framer =
        new Framer(
            tape,
            new ValueParser(tape, syntax.relaxed(), /* scan= */ true),
            syntax,
            piece,
            more,
            listener);
    Framer.Step step = framer.run(end);
    return new Reading(spans, step, framer.position(), framer.framing());
  }
}
