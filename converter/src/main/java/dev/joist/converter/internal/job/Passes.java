package dev.joist.converter.internal.job;

import dev.joist.converter.internal.column.Ints;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.validator.spi.Check;
import java.io.IOException;

/** Reads the input as often as a conversion needs, and notices if it changes in between. */
final class Passes {
  private final Sources sources;
  private final Check check;
  private final Workers workers;
  private final RejectsFile rejects;
  private final Ints checksums = new Ints();

  /** Takes a chunk, and must see that it is released. */
  interface ChunkTaker {
    void take(ScannedChunk chunk, Evidence soFar) throws IOException;
  }

  Passes(Sources sources, Check check, Workers workers, RejectsFile rejects) {
    this.sources = sources;
    this.check = check;
    this.workers = workers;
    this.rejects = rejects;
  }

  Syntax syntax() {
    return sources.syntax();
  }

  /** Judges the input. The chunks stop coming at the first fault that will fail the run. */
  Result first(ChunkTaker taker) throws IOException {
    try (Scan scan = new Scan(sources, check.scan(), workers)) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        Evidence soFar = scan.evidence();
        if (soFar.faults().hasFailed() || soFar.shape().isFolded()) {
          break;
        }
        rejects.add(chunk);
        checksums.add(chunk.checksum());
        taker.take(chunk, soFar);
      }
      return check.verdict(scan.finish());
    }
  }

  /** Starts to read an input that passed once more. */
  Again again() {
    return new Again();
  }

  /** The same chunks as the first pass had. */
  final class Again implements AutoCloseable {
    private final Scan scan = new Scan(sources, check.scan(), workers);
    private int taken;

    boolean hasNext() {
      return taken < checksums.size();
    }

    ScannedChunk next() {
      ScannedChunk chunk = scan.next();
      if (chunk == null || chunk.checksum() != checksums.array()[taken++]) {
        throw new JoistException(
            "the input changed while it was being converted; run again when it is complete");
      }
      return chunk;
    }

    @Override
    public void close() {
      scan.close();
    }
  }
}
