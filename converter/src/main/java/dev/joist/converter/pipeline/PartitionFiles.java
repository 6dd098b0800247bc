package dev.joist.converter.pipeline;

import dev.joist.converter.arrange.Arrangement;
import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.sink.Sink;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes the files of each partition. One whose rows all lost has none. */
final class PartitionFiles implements Closeable {
  /**
   * A partition is one task if each worker could get this many like it. A larger one gets them all.
   */
  private static final int TASKS_PER_WORKER = 4;

  private final Arrangement rows;
  private final Node schema;
  private final Sink sink;
  private final Set<RollingWriter> open = ConcurrentHashMap.newKeySet();

  private record Part(String partition, RollingWriter writer) {}

  PartitionFiles(Arrangement rows, Node schema, Sink sink) {
    this.rows = rows;
    this.schema = schema;
    this.sink = sink;
  }

  void write(Workers workers, Encoders encoders) throws IOException {
    long share =
        rows.directories().stream().mapToLong(rows::size).sum()
            / (TASKS_PER_WORKER * (long) workers.count());
    TaskQueue<Part> small = new TaskQueue<>(workers);
    for (String directory : rows.directories()) {
      if (rows.size(directory) < share) {
        small.add(() -> fill(directory, encoders.onCallingThread()));
        small.keepShort(this::finish);
      } else {
        small.drain(this::finish);
        finish(fill(directory, encoders));
      }
    }
    small.drain(this::finish);
  }

  @Override
  public void close() throws IOException {
    for (RollingWriter writer : open) {
      writer.close();
    }
  }

  private Part fill(String partition, Encoders encoders) throws IOException {
    RollingWriter writer = new RollingWriter(sink, partition, schema, encoders);
    open.add(writer);
    rows.read(partition, writer::add);
    return new Part(partition, writer.end());
  }

  /** The calling thread waits for the disk, so that no worker does. */
  private void finish(Part part) throws IOException {
    rows.release(part.partition);
    part.writer.finish();
    open.remove(part.writer);
  }
}
