package dev.joist.inference.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.core.chunk.Chunk;
import dev.joist.core.chunk.CutFinder;
import dev.joist.core.chunk.Cutter;
import dev.joist.core.chunk.Piece;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Tape;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.inference.JoistException;
import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the input. The calling thread cuts; the workers parse each chunk and gather its
 * shape; the calling thread merges those in order, so no result depends on timing.
 */
public final class Scan implements AutoCloseable {
  /** Reading ahead stops at this, so that chunks grown around long records come one at a time. */
  private static final long MOST_BYTES_AHEAD_PER_WORKER = 16 << 20;

  private static final int CHUNKS_AHEAD_PER_WORKER = 3;

  /** Where keys are data, a shape takes many times the size of its text. */
  private static final int MOST_PATHS = 3 * Limits.COLUMNS;

  /** How many times its size a recipe may make of a chunk. */
  private static final int MOST_GROWTH = 6;

  private static final long UNBOUNDED = Long.MAX_VALUE;

  private final Feed feed;
  private final Sources sources;
  private final long totalBytes;
  private final ScanOptions options;
  private final Workers workers;
  private final @Nullable Origin split;
  private final Cutter cutter;
  private final EvidenceMerger merger;
  private final TaskQueue<Attempt> ahead;
  private final Queue<Tape> spareTapes = new ConcurrentLinkedQueue<>();
  private long bytesAhead;
  private long piecesCut;

  /** A chunk, and the number of its first piece. It is divided if it weighs more than so much. */
  private record Task(Chunk chunk, long firstPiece, long mostWeight) {}

  /** What came of a task: nothing, if it took too much memory. */
  private record Attempt(Task task, Optional<ScannedChunk> scanned) {}

  public Scan(Feed feed, ScanOptions options, Workers workers) {
    this(feed, options, workers, null);
  }

  /** Creates the scan of one source that is a split of a larger input. */
  public Scan(Feed feed, ScanOptions options, Workers workers, @Nullable Origin split) {
    this.split = split;
    this.feed = feed;
    sources = feed.sources();
    ahead = new TaskQueue<>(workers);
    this.options = options;
    this.workers = workers;
    totalBytes = sources.size();
    cutter =
        new Cutter(
            sources, options.chunkBytes(), options.byteScanner(), feed.reshaper().needsLines());
    merger = new EvidenceMerger(feed, options, split != null);
  }

  /** Scans a whole input on threads of its own. */
  public static Evidence all(Feed feed, ScanOptions options, int threads) {
    try (Workers workers = new Workers(threads);
        Scan scan = new Scan(feed, options, workers)) {
      return scan.finish();
    }
  }

  /** Returns the next chunk, once it is part of the {@link #evidence}; null after the last. */
  public @Nullable ScannedChunk next() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    try {
      return take();
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
  }

  private @Nullable ScannedChunk take() throws IOException {
    ScannedChunk chunk = null;
    while (chunk == null) {
      readAhead();
      if (ahead.size() == 0) {
        return null;
      }
      Attempt attempt = ahead.take();
      chunk = attempt.scanned().orElse(null);
      if (chunk == null) {
        divide(attempt.task());
      }
    }
    bytesAhead -= chunk.size();

    for (ScannedPiece piece : chunk.pieces()) {
      merger.add(piece.evidence());
      if (piece.halted) {
        cutter.abandon(piece.piece.file());
      }
    }
    options.progress().update(cutter.position(), totalBytes);
    return chunk;
  }

  /** Returns what was found so far. It changes as the scan goes on. */
  public Evidence evidence() {
    return merger.evidence();
  }

  /**
   * Returns a copy of the shape so far, which stays the same object while only counts change; or
   * none.
   */
  public Optional<Shape> stableShape() {
    return merger.currentPrecedent();
  }

  /** Scans the rest of the input, and returns all that was found. */
  public Evidence finish() {
    for (ScannedChunk chunk = next(); chunk != null; chunk = next()) {
      chunk.release();
    }
    return evidence();
  }

  /** Returns what the finished scan of a split found. */
  public PieceEvidence asPiece(int file, boolean endsFile) {
    return merger.asPiece(file, requireNonNull(split), endsFile);
  }

  @Override
  public void close() {
    try {
      cutter.close();
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
  }

  private void readAhead() throws IOException {
    int wanted = workers.count() == 1 ? 1 : workers.count() * CHUNKS_AHEAD_PER_WORKER;
    while (ahead.size() < wanted && bytesAhead < workers.count() * MOST_BYTES_AHEAD_PER_WORKER) {
      Chunk chunk = cutter.next();
      if (chunk == null) {
        break;
      }
      long mostWeight = (long) MOST_GROWTH * Math.max(options.chunkBytes(), chunk.size());
      ahead.add(attempt(new Task(chunk, piecesCut, mostWeight)));
      piecesCut += chunk.pieces().size();
      bytesAhead += chunk.size();
    }
  }

  /**
   * Puts the halves of a chunk in its place. A single record runs next, with no bound but its own.
   */
  private void divide(Task task) {
    List<Chunk> halves = new CutFinder(sources.syntax(), options.byteScanner()).halve(task.chunk());
    if (halves.size() == 1) {
      ahead.addFirst(attempt(new Task(task.chunk(), task.firstPiece(), UNBOUNDED)));
      return;
    }
    int piecesBefore = task.chunk().pieces().size() - halves.get(1).pieces().size();
    ahead.addFirst(
        attempt(new Task(halves.get(1), task.firstPiece() + piecesBefore, task.mostWeight())));
    ahead.addFirst(attempt(new Task(halves.get(0), task.firstPiece(), task.mostWeight())));
  }

  private Callable<Attempt> attempt(Task task) {
    return () -> new Attempt(task, scan(task.chunk(), task.firstPiece(), task.mostWeight()));
  }

  private Optional<ScannedChunk> scan(Chunk chunk, long firstPiece, long mostWeight)
      throws IOException {
    chunk.load();
    int checksum = options.checksums() ? chunk.checksum() : 0;
    Shape precedent = merger.precedent();
    Tape spare = spareTapes.poll();
    Tape tape = spare == null ? new Tape() : spare;
    tape.reset(chunk.bytes());
    ValueParser parser = new ValueParser(tape, sources.syntax().relaxed(), options.byteScanner());
    List<ScannedPiece> pieces = new ArrayList<>();
    long weight = 0;
    for (Piece piece : chunk.pieces()) {
      // The parts of a divided piece share its number, and differ in their start.
      long sequence = ((firstPiece + pieces.size()) << (Integer.SIZE - 2)) + piece.start();
      Source source = sources.all().get(piece.file());
      Origin origin = new Origin(source.name(), sequence, split);
      ScannedPiece scanned = new ScannedPiece(piece, origin, chunk.bytes(), options.screening());
      scanned.parse(
          tape,
          parser,
          sources.syntax(),
          sources.syntax().pathFields() ? PathFields.of(source) : PathFields.NONE);
      if (!scanned.reshape(tape, feed.reshaper(), mostWeight - weight)
          || !scanned.judge(
              tape, precedent, mostWeight == UNBOUNDED ? Integer.MAX_VALUE : MOST_PATHS)) {
        recycle(tape);
        return Optional.empty();
      }
      weight += scanned.weight;
      pieces.add(scanned);
    }
    return Optional.of(new ScannedChunk(chunk, checksum, tape, pieces, () -> recycle(chunk, tape)));
  }

  private void recycle(Chunk chunk, Tape tape) {
    cutter.recycle(chunk);
    if (chunk.size() <= options.chunkBytes()) {
      recycle(tape);
    }
  }

  private void recycle(Tape tape) {
    if (tape.size() <= ScanOptions.CHUNK_BYTES) {
      tape.reset(new byte[0]);
      spareTapes.add(tape);
    }
  }
}
