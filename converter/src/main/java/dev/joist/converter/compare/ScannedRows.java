package dev.joist.converter.compare;

import dev.joist.converter.key.FieldReader;
import dev.joist.core.work.ChunkWork;
import dev.joist.core.work.Workers;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * The rows of an input after a full scan.
 *
 * @param record the types that the rows have
 * @param kept how many rows remain under a primary key, and how many do not. Empty if errors
 *     prevent telling which remain
 */
public record ScannedRows(
    Evidence evidence, Site record, Optional<Result.Rows> kept, Gathered gathered)
    implements Closeable {
  /** Scans rows that need no check, such as those of a table, in this process. */
  public static ScannedRows of(Feed feed, Wanted wanted, Workspace workspace) throws IOException {
    try (Workers workers = new Workers(workspace.threads());
        Scan scan = new Scan(feed, ScanOptions.DEFAULT, workers)) {
      ChunkWork work = new ChunkWork(workers);
      Gatherer gatherer = new Gatherer(wanted, work, workspace);
      try (work) {
        for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
          gatherer.add(chunk);
          chunk.release();
          work.endChunk();
        }
        work.finish();
        gatherer.rest();
      } catch (IOException | RuntimeException e) {
        gatherer.close();
        throw e;
      }
      Evidence evidence = scan.evidence();
      return new ScannedRows(
          evidence,
          Typing.DEFAULT.resolve(evidence),
          Optional.of(new Result.Rows(evidence.rows(), 0, 0)),
          gatherer);
    }
  }

  /**
   * Returns the type of a field. That of a field which no row has, or which lies in JSON text, is
   * JSON.
   */
  public Type typeOf(FieldPath field) {
    return FieldReader.typeAt((Type.Struct) record.type(), field);
  }

  public Location locate(Place place) {
    return place.in(evidence.sources());
  }

  @Override
  public void close() throws IOException {
    gathered.close();
  }
}
