package dev.joist.converter.pipeline;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.converter.sink.FileOutputs;
import dev.joist.core.storage.OutputFile;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Writes rows of a known schema to a file, and to the next whenever one is full. */
public final class RollingWriter implements Closeable {
  private final FileOutputs outputs;
  private final String partition;
  private final Node schema;
  private final Encoders encoders;
  private final List<OutputFile> files = new CopyOnWriteArrayList<>();
  private final List<FileSummary> summaries = new ArrayList<>();
  private @Nullable ParquetWriter writer;

  public RollingWriter(FileOutputs outputs, String partition, Node schema, Encoders encoders) {
    this.outputs = outputs;
    this.partition = partition;
    this.schema = schema;
    this.encoders = encoders;
  }

  public void add(Rows rows) throws IOException {
    if (writer != null && writer.isFull()) {
      end();
      files.get(files.size() - 1).finish();
    }
    writer().add(rows, schema);
  }

  /** Writes the last footer. Without rows a partition has no file, but a plain output has. */
  public RollingWriter end() throws IOException {
    if (writer != null || (files.isEmpty() && partition.isEmpty())) {
      summaries.add(writer().finish(schema));
      files.get(files.size() - 1).seal();
    }
    writer = null;
    return this;
  }

  /** Waits for the disk, and hands the files over. */
  public void finish() throws IOException {
    if (!files.isEmpty()) {
      files.get(files.size() - 1).finish();
    }
    for (int i = 0; i < files.size(); i++) {
      outputs.add(partition, files.get(i), summaries.get(i));
    }
    files.clear();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(new OutputFile[0]));
  }

  private ParquetWriter writer() throws IOException {
    if (writer == null) {
      OutputFile file = outputs.open(partition);
      files.add(file);
      writer = new ParquetWriter(file.stream(), encoders);
    }
    return writer;
  }
}
