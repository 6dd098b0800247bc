package dev.joist.converter.pipeline;

import dev.joist.converter.arrange.Arrangement;
import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.converter.sink.Sink;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Writes the file of each partition. One whose rows all lost has none. */
final class PartitionFiles implements Closeable {
  /**
   * A partition is one task if each worker could get this many like it. A larger one gets them all.
   */
  private static final int TASKS_PER_WORKER = 4;

  private final Arrangement rows;
  private final Node schema;
  private final Sink sink;
  private final Set<OutputFile> open = ConcurrentHashMap.newKeySet();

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
        small.add(() -> new Part(directory, encoders.onCallingThread()).fill());
        small.keepShort(Part::finish);
      } else {
        small.drain(Part::finish);
        new Part(directory, encoders).fill().finish();
      }
    }
    small.drain(Part::finish);
  }

  @Override
  public void close() throws IOException {
    for (OutputFile file : open) {
      file.close();
    }
  }

  private final class Part {
    private final String directory;
    private final Encoders encoders;
    private @Nullable OutputFile file;
    private @Nullable ParquetWriter writer;
    private @Nullable FileSummary summary;

    Part(String directory, Encoders encoders) {
      this.directory = directory;
      this.encoders = encoders;
    }

    Part fill() throws IOException {
      rows.read(directory, won -> writer().add(won, schema));
      summary = writer != null || directory.isEmpty() ? writer().finish(schema) : null;
      return this;
    }

    /** The calling thread waits for the disk, so that no worker does. */
    void finish() throws IOException {
      rows.release(directory);
      if (file != null && summary != null) {
        file.finish();
        open.remove(file);
        sink.add(directory, summary);
      }
    }

    private ParquetWriter writer() throws IOException {
      if (writer == null) {
        file = sink.open(directory);
        open.add(file);
        writer = new ParquetWriter(file.stream(), encoders);
      }
      return writer;
    }
  }
}
