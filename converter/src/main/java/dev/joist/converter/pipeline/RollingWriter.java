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

/**
 * Writes rows of a known schema to Parquet files, and starts a new file whenever one reaches its
 * target size.
 */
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

  /**
   * Writes the footer of the last file. If there were no rows, a partition gets no file, but an
   * unpartitioned output gets one empty file.
   */
  public RollingWriter end() throws IOException {
    if (writer != null || (files.isEmpty() && partition.isEmpty())) {
      summaries.add(writer().finish(schema));
      files.get(files.size() - 1).seal();
    }
    writer = null;
    return this;
  }

  /**
   * Waits until the last file is stored, and adds all the files to the {@link FileOutputs}. Call
   * this after {@link #end}.
   */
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
