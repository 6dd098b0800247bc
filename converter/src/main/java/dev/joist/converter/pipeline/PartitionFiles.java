package dev.joist.converter.pipeline;

import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.sink.Write;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Writes the Parquet files of each partition. A partition gets no file if all its rows were dropped
 * as duplicates of a primary key.
 */
final class PartitionFiles implements Closeable {
  /**
   * Sets the size below which a partition is written by a single worker thread, in parallel with
   * other small partitions. That size is the total size of all partitions, divided by this many
   * tasks for each worker. A larger partition is written by all workers together.
   */
  static final int TASKS_PER_WORKER = 4;

  /**
   * The most partitions whose last file may still be uploading. An object store is slow to complete
   * an upload, so several uploads are allowed to overlap.
   */
  private static final int MOST_UNFINISHED = 32;

  private final Arrangement rows;
  private final Write write;
  private final Set<RollingWriter> open = ConcurrentHashMap.newKeySet();

  private final Queue<RollingWriter> unfinished = new ArrayDeque<>();

  private record Part(String partition, RollingWriter writer) {}

  PartitionFiles(Arrangement rows, Write write) {
    this.rows = rows;
    this.write = write;
  }

  void write(Workers workers, Encoders encoders) throws IOException {
    long share = rows.size() / (TASKS_PER_WORKER * (long) workers.count());
    TaskQueue<Part> small = new TaskQueue<>(workers);
    for (String directory : rows.directories()) {
      if (rows.size(directory) < share) {
        small.add(() -> fill(directory, encoders.onCallingThread()));
        small.keepShort(this::take);
      } else {
        small.drain(this::take);
        take(fill(directory, encoders));
      }
    }
    small.drain(this::take);
    finishAllBut(0);
  }

  @Override
  public void close() throws IOException {
    for (RollingWriter writer : open) {
      writer.close();
    }
  }

  private Part fill(String partition, Encoders encoders) throws IOException {
    RollingWriter writer = new RollingWriter(write, partition, write.columns(), encoders);
    open.add(writer);
    rows.read(partition, writer::add);
    return new Part(partition, writer.end());
  }

  private void take(Part part) throws IOException {
    rows.release(part.partition);
    unfinished.add(part.writer);
    finishAllBut(MOST_UNFINISHED);
  }

  /**
   * Finishes the oldest writers until only {@code count} are left. This waits for the storage on
   * the calling thread, so that no worker thread is blocked.
   */
  private void finishAllBut(int count) throws IOException {
    while (unfinished.size() > count) {
      RollingWriter writer = unfinished.remove();
      writer.finish();
      open.remove(writer);
    }
  }
}
