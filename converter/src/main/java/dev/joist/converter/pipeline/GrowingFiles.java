package dev.joist.converter.pipeline;

import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.GrowingFile;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.storage.OutputFile;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * The Parquet files of a run whose schema is final only once all the input is read. No file gets
 * its footer before then.
 */
final class GrowingFiles implements Closeable {
  private record Part(OutputFile target, GrowingFile file, long firstRun) {}

  private final Sink<?> sink;
  private final Encoders encoders;
  private final List<Part> parts = new ArrayList<>();
  private final Deque<Closeable> open = new ArrayDeque<>();
  private long runs;
  private long runsReread;

  GrowingFiles(Sink<?> sink, Encoders encoders) {
    this.sink = sink;
    this.encoders = encoders;
  }

  /**
   * Returns the file to which the caller must add its next {@link Rows}. Starts a new file if the
   * current one is full.
   */
  GrowingFile next() throws IOException {
    if (parts.get(parts.size() - 1).file.endIfFull()) {
      start();
    }
    runs++;
    return parts.get(parts.size() - 1).file;
  }

  /**
   * Finishes each file under the final schema, and adds the file to {@code write}. If a column's
   * type changed, the earlier rows must be encoded again. {@code again} supplies them by replaying
   * every {@link Rows} from the start of the input. The replay stops after the last rows that are
   * needed.
   */
  void finish(Write write, Supplier<Rows> again) throws IOException {

    for (Part part : parts) {
      write.add(
          "", part.target, part.file.finish(write.columns(), () -> from(part.firstRun, again)));
    }
  }

  /**
   * Makes the caller responsible for closing the files, and returns a handle that closes them all.
   */
  Closeable handOverDrafts() {
    Closeable[] drafts = open.toArray(new Closeable[0]);
    open.clear();
    return () -> IOUtils.close(drafts);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open.toArray(new Closeable[0]));
  }

  /**
   * Starts a new file. Call this once before reading the input, so that an output that cannot be
   * written fails before any work is wasted.
   */
  void start() throws IOException {
    OutputFile target = sink.openDraft();
    open.push(target);
    GrowingFile file = new GrowingFile(target, encoders);
    open.push(file);
    parts.add(new Part(target, file, runs));
  }

  private Rows from(long firstRun, Supplier<Rows> again) {
    while (runsReread++ < firstRun) {
      again.get().release().run();
    }
    return again.get();
  }
}
