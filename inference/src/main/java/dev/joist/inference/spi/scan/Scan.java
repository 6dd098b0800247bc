package dev.joist.inference.spi.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.JoistException;
import dev.joist.inference.internal.input.Chunk;
import dev.joist.inference.internal.input.CutFinder;
import dev.joist.inference.internal.input.Cutter;
import dev.joist.inference.internal.input.Piece;
import dev.joist.inference.internal.parse.ValueParser;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.tape.Limits;
import dev.joist.inference.spi.tape.Tape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the input. The calling thread reads and cuts; the workers parse each chunk and
 * gather its shape; the calling thread merges those in order, so no result depends on timing.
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

  private final Sources sources;
  private final long totalBytes;
  private final ScanOptions options;
  private final Workers workers;
  private final @Nullable Origin stretch;
  private final Cutter cutter;
  private final EvidenceMerger merger;
  private final Deque<Task> ahead = new ArrayDeque<>();
  private final Queue<Tape> spareTapes = new ConcurrentLinkedQueue<>();
  private long bytesAhead;
  private long piecesCut;

  /** A chunk on its way. It gives nothing if it takes too much memory, and is then divided. */
  private final class Task {
    final Chunk chunk;
    final long firstPiece;
    final long mostWeight;
    private @Nullable Future<Optional<ScannedChunk>> result;

    Task(Chunk chunk, long firstPiece, long mostWeight) {
      this.chunk = chunk;
      this.firstPiece = firstPiece;
      this.mostWeight = mostWeight;
    }

    Future<Optional<ScannedChunk>> start() {
      if (result == null) {
        result = workers.submit(() -> scan(chunk, firstPiece, mostWeight));
      }
      return result;
    }
  }

  public Scan(Sources sources, ScanOptions options, Workers workers) {
    this(sources, options, workers, null);
  }

  /** Creates the scan of one source that is a stretch of a larger input. */
  public Scan(Sources sources, ScanOptions options, Workers workers, @Nullable Origin stretch) {
    this.stretch = stretch;
    this.sources = sources;
    this.options = options;
    this.workers = workers;
    totalBytes = sources.size();
    cutter = new Cutter(sources, options.chunkBytes(), options.byteScanner());
    merger = new EvidenceMerger(sources, options);
  }

  /** Returns the next chunk, once it is part of the {@link #evidence}; null after the last. */
  public @Nullable ScannedChunk next() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    try {
      return take();
    } catch (InternalError fault) {
      // This is how the JVM reports, a moment later, that a mapped file has shrunk.
      throw new JoistException(
          "an input was cut short while it was being read; run again when it is complete", fault);
    }
  }

  private @Nullable ScannedChunk take() {
    ScannedChunk chunk = null;
    while (chunk == null) {
      readAhead();
      Task task = ahead.poll();
      if (task == null) {
        return null;
      }
      chunk = Workers.await(task.start()).orElse(null);
      if (chunk == null) {
        divide(task);
      }
    }
    bytesAhead -= chunk.size();

    for (ScannedPiece piece : chunk.pieces()) {
      merger.add(piece.portion());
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

  /** Scans the rest of the input, and returns all that was found. */
  public Evidence finish() {
    for (ScannedChunk chunk = next(); chunk != null; chunk = next()) {
      chunk.release();
    }
    return evidence();
  }

  /** Returns what the finished scan of a stretch found. */
  public Portion portion(int file, boolean endsFile) {
    return merger.asPortion(file, requireNonNull(stretch), endsFile);
  }

  @Override
  public void close() {
    cutter.close();
  }

  private void readAhead() {
    int wanted = workers.count() == 1 ? 1 : workers.count() * CHUNKS_AHEAD_PER_WORKER;
    while (ahead.size() < wanted && bytesAhead < workers.count() * MOST_BYTES_AHEAD_PER_WORKER) {
      Chunk chunk = cutter.next();
      if (chunk == null) {
        break;
      }
      long mostWeight = (long) MOST_GROWTH * Math.max(options.chunkBytes(), chunk.size());
      ahead.add(new Task(chunk, piecesCut, mostWeight));
      piecesCut += chunk.pieces().size();
      bytesAhead += chunk.size();
    }
    Iterator<Task> tasks = ahead.iterator();
    for (int i = 0; i < wanted && tasks.hasNext(); i++) {
      Future<?> unused = tasks.next().start();
    }
  }

  /**
   * Puts the halves of a chunk in its place. A single record runs next, with no bound but its own.
   */
  private void divide(Task task) {
    List<Chunk> halves = new CutFinder(sources.syntax(), options.byteScanner()).halve(task.chunk);
    if (halves.size() == 1) {
      ahead.addFirst(new Task(task.chunk, task.firstPiece, UNBOUNDED));
      return;
    }
    int piecesBefore = task.chunk.pieces().size() - halves.get(1).pieces().size();
    ahead.addFirst(new Task(halves.get(1), task.firstPiece + piecesBefore, task.mostWeight));
    ahead.addFirst(new Task(halves.get(0), task.firstPiece, task.mostWeight));
  }

  private Optional<ScannedChunk> scan(Chunk chunk, long firstPiece, long mostWeight) {
    Tape spare = spareTapes.poll();
    Tape tape = spare == null ? new Tape() : spare;
    tape.reset(chunk.bytes());
    ValueParser parser = new ValueParser(tape, sources.syntax().relaxed(), options.byteScanner());
    List<ScannedPiece> pieces = new ArrayList<>();
    long weight = 0;
    for (Piece piece : chunk.pieces()) {
      // The parts of a divided piece share its number, and differ in their start.
      long sequence = ((firstPiece + pieces.size()) << (Integer.SIZE - 2)) + piece.start();
      Origin origin = new Origin(sources.all().get(piece.file()).name(), sequence, stretch);
      ScannedPiece scanned = new ScannedPiece(piece, origin, chunk.bytes(), options.screening());
      scanned.parse(tape, parser, sources.syntax());
      if (!scanned.reshape(tape, sources.reshaper(), mostWeight - weight)
          || !scanned.judge(tape, mostWeight == UNBOUNDED ? Integer.MAX_VALUE : MOST_PATHS)) {
        recycle(tape);
        return Optional.empty();
      }
      weight += scanned.weight;
      pieces.add(scanned);
    }
    return Optional.of(new ScannedChunk(chunk, tape, pieces, () -> recycle(chunk, tape)));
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
