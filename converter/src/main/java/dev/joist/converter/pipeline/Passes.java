package dev.joist.converter.pipeline;

import dev.joist.converter.compare.Workspace;
import dev.joist.core.source.Spool;
import dev.joist.core.work.ChunkWork;
import dev.joist.core.work.Workers;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The readings of one input in this process. The first checks every record. A second is for work
 * that the final types, or an error, have left undone.
 */
final class Passes implements Closeable {
  final Workers workers;
  final ChunkWork work;
  private final ScanOptions options;
  private final Spool spool;
  private final Feed feed;
  private final boolean mayReread;
  private final List<Integer> checksums = new ArrayList<>();

  /** Consumes a chunk of input, and must see to it that the chunk is released. */
  interface Stage {
    void take(ScannedChunk chunk, Scan soFar) throws IOException;
  }

  /**
   * @param mayReread whether the input may be read again. Input that can be read only once, such as
   *     standard input, is then copied to a scratch file, and each chunk gets a checksum
   */
  Passes(ScanOptions options, Workspace workspace, Feed feed, boolean mayReread) {
    this.options = mayReread ? options.withChecksums() : options;
    this.mayReread = mayReread;
    spool = new Spool(workspace.room());
    this.feed = mayReread ? new Feed(spool.repeatable(feed.sources()), feed.reshaper()) : feed;
    workers = new Workers(workspace.threads());
    work = new ChunkWork(workers);
  }

  /** Scans the whole input, and returns the finished scan. */
  Scan first(Stage stage) throws IOException {
    try (Scan scan = new Scan(feed, options, workers);
        work) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        if (mayReread) {
          checksums.add(chunk.checksum());
        }
        stage.take(chunk, scan);
        work.endChunk();
      }
      work.finish();
      return scan;
    }
  }

  Rereading again() {
    if (!mayReread) {
      throw new IllegalStateException("this input was to be read only once");
    }
    return new Rereading(new Scan(feed, options, workers), checksums);
  }

  /** Reads the whole input again. {@code taker} must see to it that each chunk is released. */
  void second(Consumer<ScannedChunk> taker) throws IOException {
    try (Rereading again = again();
        work) {
      while (again.hasNext()) {
        taker.accept(again.next());
        work.endChunk();
      }
      work.finish();
    }
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      workers.close();
    }
  }
}
