package dev.joist.core.chunk;

import dev.joist.core.parse.ParseError;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Lines;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the sources of one {@link SourceGroup} in order, and cuts them into {@link Chunk}s of whole
 * records. Where the cuts fall depends only on the data and the chunk size. A chunk has one {@link
 * Piece} for each file in it: the range of the chunk's buffer that holds that file's text. Only one
 * thread at a time may use a cutter.
 */
public final class Cutter implements AutoCloseable {
  /**
   * How to cut.
   *
   * @param scan whether to try the fast byte scanner before Jackson
   * @param countsLines whether to compute the line number at which each piece starts. This is
   *     needed only if a worker must know a record's line number while it processes the record.
   *     Otherwise the line counts that workers make as they parse are enough.
   */
  public record Settings(Syntax syntax, int chunkBytes, boolean scan, boolean countsLines) {}

  /**
   * The most bytes that a chunk can grow to: room for the longest record allowed, and for the
   * parser to see that the record has ended.
   */
  private static final int LARGEST_CHUNK = Limits.RECORD_BYTES + 2 * Bytes.PADDING;

  private final SourceGroup group;
  private final Syntax syntax;
  private final int chunkBytes;
  private final boolean countsLines;
  private final CutFinder cuts;
  private final EarlyDownloads downloads;
  private final ChunkBuffers buffers;

  private final Queue<DeferredChunkRead> lateReads = new ArrayDeque<>();
  private final ByteSink tail = new ByteSink();
  private int nextFile;
  private long bytesOfClosedFiles;
  private @Nullable OpenFile open;

  // The chunk being filled. Its pieces cover the bytes before `start`.
  private byte[] buffer = new byte[Bytes.PADDING];
  private List<Piece> pieces = new ArrayList<>();
  private int start;
  private int filled;

  Cutter(SourceGroup group, Settings settings, EarlyDownloads downloads, ChunkBuffers buffers) {
    this.group = group;
    this.downloads = downloads;
    this.buffers = buffers;
    syntax = settings.syntax;
    chunkBytes = settings.chunkBytes;
    countsLines = settings.countsLines;
    cuts = new CutFinder(syntax, settings.scan);
    nextFile = group.from();
  }

  /** Returns whether the last chunk has been cut. */
  boolean isFinished() {
    return open == null && nextFile == group.to();
  }

  /** Returns the next chunk, or null after the last. */
  @Nullable Chunk next() throws IOException {
    while (!isFinished()) {
      Chunk chunk = cut(DecoderRoom.UNLIMITED);
      if (chunk != null) {
        return chunk;
      }
      int doubled = capacity() < Limits.RECORD_BYTES / 2 ? capacity() * 2 : LARGEST_CHUNK;
      buffer = Arrays.copyOf(buffer, doubled + Bytes.PADDING);
    }
    return null;
  }

  /**
   * Like {@link #next}, but also returns null if the next chunk needs unusually much memory: if a
   * record is longer than a chunk, or if a file's decoder does not fit. A later {@link #next} goes
   * on from there.
   */
  @Nullable Chunk nextAhead(DecoderRoom decoderRoom) throws IOException {
    return isFinished() || capacity() > chunkBytes ? null : cut(decoderRoom);
  }

  /** Returns how many bytes of the sources have been read, counted before decompression. */
  long position() {
    return bytesOfClosedFiles + (open == null ? 0 : open.text.position());
  }

  @Override
  public void close() throws IOException {
    closeFile();
  }

  /**
   * Returns null if the chunk needs more memory: if not even one record fits in the buffer, or if a
   * decoder does not fit.
   */
  private @Nullable Chunk cut(DecoderRoom decoderRoom) throws IOException {
    Chunk unread = open == null ? null : skipChunk(open);
    if (unread != null) {
      return unread;
    }
    if (capacity() == 0) {
      buffer = newBuffer(0);
    }
    for (boolean roomLeft = true; roomLeft && !isFinished(); ) {
      if (open == null) {
        open =
            new OpenFile(group.all().get(nextFile), downloads.take(nextFile), nextFile++, syntax);
        if (!decoderRoom.reserve(open.text)) {
          return null;
        }
      }
      roomLeft = readPiece(open);
    }
    return pieces.isEmpty() ? null : emit();
  }

  private void closeFile() throws IOException {
    if (open != null) {
      bytesOfClosedFiles += open.text.position();
      TextStream text = open.text;
      open = null;
      try (text) {
        // Finish the file reads that skipChunk deferred to worker threads. Closing the stream
        // checks that the file has not changed, and that check must come after the last read.
        while (!lateReads.isEmpty()) {
          lateReads.remove().run();
        }
      } finally {
        lateReads.clear();
      }
    }
  }

  /**
   * Returns the next chunk of an uncompressed JSON Lines file without loading its bytes, which a
   * worker thread reads later. This method reads only the last few lines, to find the record
   * boundary at which the chunk ends. Reading the whole chunk would give the same boundary. Returns
   * null if this shortcut does not apply or finds no boundary.
   */
  private @Nullable Chunk skipChunk(OpenFile file) throws IOException {
    long offset = file.text.offset() - filled;
    if (countsLines
        || syntax.relaxed()
        || !file.isBetweenLines()
        || !file.text.isSeekable()
        || capacity() != chunkBytes
        || file.text.lengthAfter(offset) <= chunkBytes) {
      return null;
    }
    int cut = CutFinder.lastRecordLine(file.text, offset, chunkBytes, tail);
    if (cut < 0) {
      return null;
    }
    DeferredChunkRead read = new DeferredChunkRead(file.text, offset, buffer, cut + 1);
    Chunk chunk =
        new Chunk(
            buffer,
            List.of(file.piece(0, cut, cut + 1, Piece.Ending.MORE, null)),
            /* ownsBuffer= */ true,
            read);
    lateReads.removeIf(DeferredChunkRead::isDone);
    lateReads.add(read);
    file.framing = file.framing.atStartOfLine();
    file.column = 0;
    file.text.seek(offset + cut);
    filled = 0;
    buffer = newBuffer(0);
    return chunk;
  }

  /**
   * Reads more of the open file, and adds the whole records read to the current chunk as one piece.
   * Returns whether the chunk can take more.
   */
  private boolean readPiece(OpenFile file) throws IOException {
    fill(file);
    Optional<String> damage = file.text.damage();
    if (file.text.ended() && damage.isEmpty()) {
      return endFile(file.piece(start, filled, filled, Piece.Ending.END_OF_FILE, null));
    }
    Piece all = file.piece(start, filled, filled, Piece.Ending.MORE, null);
    CutFinder.Cut cut =
        damage.isPresent() ? cuts.walk(buffer, all, filled) : cuts.find(buffer, all);
    if (cut.halted() || damage.isPresent()) {
      ParseError error = damage.map(cause -> damaged(cut.at(), cause)).orElse(null);
      return endFile(file.piece(start, cut.at(), cut.limit(), Piece.Ending.CUT_OFF, error));
    }
    if (cut.at() > start) {
      pieces.add(file.piece(start, cut.at(), cut.limit(), Piece.Ending.MORE, null));
      file.framing = cut.framing();
      file.line += countsLines ? Lines.count(buffer, start, cut.at()) : 0;
      file.column = Lines.column(buffer, start, file.column, cut.at());
      start = cut.at();
      return false;
    }
    if (!pieces.isEmpty() || capacity() < LARGEST_CHUNK) {
      return false;
    }
    return refuseLongRecord(file, cut.resumes());
  }

  /**
   * Reads a long record a chunk's length at a time, until a line after it starts another record. To
   * fill the grown buffer would put up to as much again into this chunk.
   */
  private void fillPastLongRecord(OpenFile file) throws IOException {
    int from;
    do {
      from = filled;
      filled = file.text.fill(buffer, from, from + Math.min(chunkBytes, capacity() - from));
    } while (filled > from
        && CutFinder.lastRecordLine(buffer, Math.max(start, from - Bytes.PADDING), filled) < 0);
  }

  private void fill(OpenFile file) throws IOException {
    if (capacity() > chunkBytes
        && !syntax.relaxed()
        && !file.skippingLine
        && file.framing.isTopLevel()) {
      fillPastLongRecord(file);
    } else {
      filled = file.text.fill(buffer, filled, capacity());
    }
    while (file.skippingLine) {
      int lineEnd = Lines.end(buffer, start, filled);
      file.skippingLine = lineEnd == filled && !file.text.ended();
      System.arraycopy(buffer, lineEnd, buffer, start, filled - lineEnd);
      filled = file.text.fill(buffer, start + filled - lineEnd, capacity());
    }
    buffer[filled] = 0;
  }

  private boolean refuseLongRecord(OpenFile file, boolean resumes) throws IOException {
    ParseError error = ParseError.recordTooLong(start);
    if (!resumes) {
      return endFile(file.piece(start, start, start, Piece.Ending.CUT_OFF, error));
    }
    pieces.add(file.piece(start, start, start, Piece.Ending.MORE, error));
    int lineEnd = Lines.end(buffer, start, filled);
    file.skippingLine = lineEnd == filled;
    start = lineEnd;
    return false;
  }

  private boolean endFile(Piece last) throws IOException {
    pieces.add(last);
    start = filled;
    closeFile();
    return last.ending() == Piece.Ending.END_OF_FILE && filled < chunkBytes;
  }

  /**
   * Returns the pieces gathered so far as a chunk, and moves any text after them to a new buffer
   * for the next chunk.
   */
  private Chunk emit() {
    Chunk chunk = new Chunk(buffer, pieces, /* ownsBuffer= */ true);
    filled -= start;
    buffer = open == null ? new byte[Bytes.PADDING] : newBuffer(filled);
    System.arraycopy(chunk.bytes(), start, buffer, 0, filled);
    pieces = new ArrayList<>();
    start = 0;
    return chunk;
  }

  private byte[] newBuffer(int carried) {
    if (carried >= chunkBytes) {
      return new byte[Math.min(LARGEST_CHUNK, carried + chunkBytes) + Bytes.PADDING];
    }
    return buffers.take();
  }

  private int capacity() {
    return buffer.length - Bytes.PADDING;
  }

  private static ParseError damaged(int at, String cause) {
    return ParseError.malformed(at, cause)
        .withFix(
            "get the file again, as JSON that is plain or has gzip, zstd, bzip2, xz or lz4 compression");
  }

  /**
   * The file being read, and the state at which its next {@link Piece} starts: the line, the
   * column, and which brackets around the records are open ({@link Framing}).
   */
  private static final class OpenFile {
    final int index;
    final TextStream text;
    Framing framing;
    long line;
    long column;
    boolean skippingLine;

    OpenFile(Source source, TextStream text, int index, Syntax syntax) {
      this.index = index;
      this.text = text;
      line = source.firstLine();
      framing = Framing.atStartOf(source, syntax);
    }

    boolean isBetweenLines() {
      return !skippingLine && framing.layout != Framing.Layout.UNKNOWN && framing.isTopLevel();
    }

    Piece piece(int start, int end, int limit, Piece.Ending ending, @Nullable ParseError error) {
      return new Piece(index, start, end, limit, framing, line, column, ending, error);
    }
  }
}
