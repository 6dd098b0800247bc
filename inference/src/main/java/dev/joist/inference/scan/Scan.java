package dev.joist.inference.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.core.chunk.Chunk;
import dev.joist.core.chunk.ChunkReader;
import dev.joist.core.chunk.CutFinder;
import dev.joist.core.chunk.Cutter;
import dev.joist.core.chunk.Piece;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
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
 * One pass over the input. Worker threads cut the input into chunks of about 1 MiB. They then parse
 * each chunk, apply any recipe (a script that transforms records), and gather its {@link Shape},
 * the statistics of each path. The calling thread merges the shapes in input order, so no result
 * depends on timing. A chunk may span files; the part of one file in a chunk is a {@link Piece}.
 */
public final class Scan implements AutoCloseable {
  /**
   * The most bytes to read ahead for each worker. A chunk is normally about 1 MiB, but grows to fit
   * a longer record. Limiting only the number of chunks would therefore not bound memory.
   */
  private static final long MOST_BYTES_AHEAD_PER_WORKER = Limits.LONG_RECORD_BYTES;

  private static final int CHUNKS_AHEAD_PER_WORKER = 3;

  /**
   * The most distinct field paths in one piece of a chunk: 30,000. The limit bounds memory when
   * object keys are data, such as ids. Each key is then a new path, whose statistics take many
   * times the memory of its input text. A chunk that exceeds the limit is cut in half and scanned
   * again.
   */
  private static final int MOST_PATHS = 3 * Limits.COLUMNS;

  /**
   * The most that a recipe may enlarge a chunk: 6 times. If the resulting rows are larger, the
   * chunk is cut in half and scanned again.
   */
  private static final int MOST_GROWTH = 6;

  private static final long UNBOUNDED = Long.MAX_VALUE;

  private final Feed feed;
  private final Sources sources;
  private final long totalBytes;
  private final ScanOptions options;
  private final Workers workers;
  private final @Nullable Origin split;
  private final ChunkReader chunks;
  private final EvidenceMerger merger;
  private final @Nullable SplitEvidence parts;
  private final TaskQueue<Attempt> ahead;
  private final Queue<Tape> spareTapes = new ConcurrentLinkedQueue<>();
  private long bytesAhead;
  private long piecesCut;

  /**
   * A chunk to scan, with the sequence number of its first {@link Piece}. The chunk is halved if
   * its rows would take more than {@code mostWeight} bytes.
   */
  private record Task(Chunk chunk, long firstPiece, long mostWeight) {}

  /** The outcome of a task. {@code scanned} is empty if the chunk needed too much memory. */
  private record Attempt(Task task, Optional<ScannedChunk> scanned) {}

  public Scan(Feed feed, ScanOptions options, Workers workers) {
    this(feed, options, workers, null);
  }

  /**
   * Creates a scan. If {@code split} is not null, {@code feed} covers only the part of a larger
   * input that one Spark task reads, and {@code split} is the position of that part.
   */
  public Scan(Feed feed, ScanOptions options, Workers workers, @Nullable Origin split) {
    this.split = split;
    this.feed = feed;
    sources = feed.sources();
    ahead = new TaskQueue<>(workers);
    this.options = options;
    this.workers = workers;
    totalBytes = sources.size();
    chunks =
        new ChunkReader(
            sources.all(),
            new Cutter.Settings(
                sources.syntax(),
                options.chunkBytes(),
                options.byteScanner(),
                feed.reshaper().needsLines()),
            workers);
    merger = new EvidenceMerger(feed, options, split != null);
    parts = options.splitBy() == null ? null : new SplitEvidence(feed, options, options.splitBy());
  }

  /** Scans a whole input on threads of its own. */
  public static Evidence all(Feed feed, ScanOptions options, int threads) {
    try (Workers workers = new Workers(threads);
        Scan scan = new Scan(feed, options, workers)) {
      return scan.finish();
    }
  }

  /**
   * Returns the next chunk, after merging it into the {@link #evidence}. Returns null after the
   * last chunk.
   */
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
        Optional.ofNullable(parts).ifPresent(SplitEvidence::finish);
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
      if (merger.add(piece.evidence()) && parts != null) {
        parts.add(requireNonNull(piece.parts));
      }
      if (piece.halted) {
        chunks.abandon(piece.piece.file());
      }
    }
    options.progress().update(chunks.position(), totalBytes);
    return chunk;
  }

  /** Returns what was found so far. It changes as the scan goes on. */
  public Evidence evidence() {
    return merger.evidence();
  }

  /** Returns what merges the {@link #evidence}, to ask about the types so far. */
  public EvidenceMerger soFar() {
    return merger;
  }

  /**
   * Returns what was found of each part so far, for a scan that splits its input. The {@link
   * #evidence} then has only what belongs to no part.
   */
  public SplitEvidence parts() {
    return requireNonNull(parts);
  }

  /** Scans the rest of the input, and returns all that was found. */
  public Evidence finish() {
    for (ScannedChunk chunk = next(); chunk != null; chunk = next()) {
      chunk.release();
    }
    return evidence();
  }

  /**
   * Returns what this finished scan found in its split, the part of the input that one Spark task
   * reads. The result can be merged with those of the other splits.
   */
  public PieceEvidence asPiece(int file, boolean endsFile) {
    return merger.asPiece(file, requireNonNull(split), endsFile);
  }

  @Override
  public void close() {
    try {
      chunks.close();
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
  }

  private void readAhead() throws IOException {
    int wanted = workers.count() == 1 ? 1 : workers.count() * CHUNKS_AHEAD_PER_WORKER;
    while (ahead.size() < wanted && bytesAhead < workers.count() * MOST_BYTES_AHEAD_PER_WORKER) {
      Chunk chunk = chunks.next();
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
   * Retries a chunk that needed too much memory, by putting its two halves at the front of the
   * queue. A chunk with a single record cannot be halved, so it is retried whole, with {@link
   * #MOST_PATHS} and {@link #MOST_GROWTH} lifted. The size limits for a single record still apply.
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
    Syntax held = sources.syntax().held();
    tape.reset(held == null ? chunk.bytes() : chunk.bytes().clone());
    ValueParser parser =
        new ValueParser(
            tape, requireNonNullElse(held, sources.syntax()).relaxed(), options.byteScanner());
    List<ScannedPiece> pieces = new ArrayList<>();
    long weight = 0;
    for (Piece piece : chunk.pieces()) {
      // The sequence number sorts pieces into input order. The piece number alone is not enough:
      // halving a chunk can split a piece into two parts with the same number. So the low bits hold
      // the start offset, to break the tie.
      long sequence = ((firstPiece + pieces.size()) << (Integer.SIZE - 2)) + piece.start();
      Source source = sources.all().get(piece.file());
      Origin origin = new Origin(source.name(), sequence, split);
      ScannedPiece scanned =
          new ScannedPiece(piece, origin, chunk.bytes(), tape.source(), options.requirements());
      scanned.parse(tape, parser, sources.syntax(), source, feed.reshaper());
      if (!scanned.reshape(tape, feed.reshaper(), mostWeight - weight)
          || !judge(
              scanned, tape, precedent, mostWeight == UNBOUNDED ? Integer.MAX_VALUE : MOST_PATHS)) {
        recycle(tape);
        return Optional.empty();
      }
      scanned.place();
      weight += scanned.weight;
      pieces.add(scanned);
    }
    return Optional.of(new ScannedChunk(chunk, checksum, tape, pieces, () -> recycle(chunk, tape)));
  }

  private boolean judge(ScannedPiece piece, Tape tape, Shape precedent, int mostPaths)
      throws IOException {
    if (parts == null) {
      return piece.judge(tape, precedent, mostPaths);
    }
    piece.parts = new PieceParts(piece, tape, requireNonNull(options.splitBy()));
    return piece.parts.divide(parts::precedentOf, mostPaths);
  }

  private void recycle(Chunk chunk, Tape tape) {
    chunks.recycle(chunk);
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
