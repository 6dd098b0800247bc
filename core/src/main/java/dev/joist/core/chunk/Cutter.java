package dev.joist.core.chunk;

import dev.joist.core.parse.ParseError;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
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
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the sources (files, archive members or streams) in order, on one thread, and cuts them into
 * {@link Chunk}s of whole records. Where the cuts fall depends only on the data and the chunk size.
 * Worker threads then parse the chunks. A chunk has one {@link Piece} for each file in it: the
 * range of the chunk's buffer that holds that file's text.
 */
public final class Cutter implements AutoCloseable {
  /**
   * The most pieces, and so the most files, in one chunk. Each file has a fixed processing cost,
   * however small it is. Without this limit, a chunk of thousands of tiny files would keep one
   * worker busy for a long time.
   */
  private static final int MOST_PIECES = 256;

  /**
   * The most bytes that a chunk can grow to: room for the longest record allowed, and for the
   * parser to see that the record has ended.
   */
  private static final int LARGEST_CHUNK = Limits.RECORD_BYTES + 2 * Bytes.PADDING;

  private final Sources sources;
  private final int chunkBytes;
  private final boolean countsLines;
  private final CutFinder cuts;
  private final ReadAhead texts;
  private final Queue<byte[]> spareBuffers = new ConcurrentLinkedQueue<>();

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

  /**
   * Creates a cutter.
   *
   * @param scan whether to try the fast byte scanner before Jackson
   * @param countsLines whether to compute the line number at which each piece starts. This is
   *     needed only if a worker must know a record's line number while it processes the record.
   *     Otherwise the line counts that workers make as they parse are enough.
   */
  public Cutter(Sources sources, int chunkBytes, boolean scan, boolean countsLines) {
    this.countsLines = countsLines;
    this.sources = sources;
    this.chunkBytes = chunkBytes;
    cuts = new CutFinder(sources.syntax(), scan);
    texts = new ReadAhead(sources.all());
  }

  /** Returns the next chunk, or null after the last. */
  public @Nullable Chunk next() throws IOException {
    if (open == null && nextFile == sources.all().size()) {
      return null;
    }
    Chunk unread = open == null ? null : skipChunk(open);
    if (unread != null) {
      return unread;
    }
    if (capacity() == 0) {
      buffer = newBuffer(0);
    }
    boolean roomLeft = true;
    while (roomLeft && (open != null || nextFile < sources.all().size())) {
      if (open == null) {
        open =
            new OpenFile(sources.all().get(nextFile), texts.next(), nextFile++, sources.syntax());
      }
      roomLeft = readPiece(open) && pieces.size() < MOST_PIECES;
    }
    return pieces.isEmpty() ? null : emit();
  }

  /** Stops reading a file, if it is still being read. */
  public void abandon(int file) throws IOException {
    if (open != null && open.index == file) {
      filled = start;
      closeFile();
    }
  }

  /**
   * Keeps a chunk's buffer for reuse. Call this only when nothing refers to the chunk any more. Any
   * thread may call this.
   */
  public void recycle(Chunk chunk) {
    if (chunk.ownsBuffer() && chunk.bytes().length == chunkBytes + Bytes.PADDING) {
      spareBuffers.add(chunk.bytes());
    }
  }

  /** Returns how many bytes of the sources have been read, counted before decompression. */
  public long position() {
    return bytesOfClosedFiles + (open == null ? 0 : open.text.position());
  }

  @Override
  public void close() throws IOException {
    boolean early = nextFile > 0 && (open != null || nextFile < sources.all().size());
    try (texts) {
      closeFile();
    } finally {
      if (early) {
        sources.all().get(nextFile - 1).release();
      }
    }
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
        || sources.syntax().relaxed()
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
   * Grows the buffer instead if not even one record fits. Returns whether the chunk can take more.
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
    if (!pieces.isEmpty()) {
      return false;
    }
    if (capacity() < LARGEST_CHUNK) {
      int doubled = capacity() < Limits.RECORD_BYTES / 2 ? capacity() * 2 : LARGEST_CHUNK;
      buffer = Arrays.copyOf(buffer, doubled + Bytes.PADDING);
      return true;
    }
    return refuseLongRecord(file, cut.resumes());
  }

  private void fill(OpenFile file) throws IOException {
    filled = file.text.fill(buffer, filled, capacity());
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
    byte[] spare = spareBuffers.poll();
    return spare != null ? spare : new byte[chunkBytes + Bytes.PADDING];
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
