package dev.joist.converter.spi;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.ChunkIterator;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Screening;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.validator.spi.Check;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads back rows that passed, and were printed as JSON Lines to be sorted. */
public final class PrintedRows extends ChunkIterator implements AutoCloseable {
  private final Scan scan;

  /** Starts to read rows that passed {@code check}, and whose input had this syntax. */
  public PrintedRows(Source rows, Check check, Syntax syntax, Workers workers) {
    Screening unchecked = new Screening(check.scan().screening().declared(), List.of(), false);
    int chunkBytes =
        (int) Math.min(ScanOptions.CHUNK_BYTES, rows.size() < 0 ? Long.MAX_VALUE : rows.size() + 1);
    // The rows are strict JSON but for NaN and Infinity, which only relaxed syntax takes.
    Sources sources =
        new Sources(List.of(rows), 0, new Syntax(List.of(), syntax.relaxed()), Reshaper.NONE);
    scan =
        new Scan(
            sources,
            ScanOptions.DEFAULT.withScreening(unchecked).withChunks(chunkBytes, true),
            workers);
  }

  @Override
  protected @Nullable ScannedChunk read() {
    ScannedChunk chunk = scan.next();
    if (scan.evidence().faults().hasFailed()) {
      throw new JoistException(
          "the recipe makes a row that is past a limit on records, and so cannot be sorted");
    }
    return chunk;
  }

  @Override
  public void close() {
    scan.close();
  }
}
