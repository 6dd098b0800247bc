package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.arrange.Arrangement;
import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.converter.sink.Sink;
import dev.joist.core.storage.OutputFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The file of one partition. A partition whose rows all lost has none. */
final class PartitionFile {
  private final Sink sink;
  private final String directory;
  private final Node schema;
  private @Nullable OutputFile file;
  private @Nullable ParquetWriter writer;
  private @Nullable FileSummary summary;

  PartitionFile(Sink sink, String directory, Node schema) {
    this.sink = sink;
    this.directory = directory;
    this.schema = schema;
  }

  PartitionFile write(Arrangement rows, Encoders encoders) throws IOException {
    try {
      rows.read(directory, won -> writer(encoders).add(won, schema));
      if (writer != null || directory.isEmpty()) {
        summary = writer(encoders).finish(schema);
        requireNonNull(file).finish();
      }
      return this;
    } finally {
      if (file != null) {
        file.close();
      }
    }
  }

  /** Tells the sink, on the thread that started the run. */
  void handOver() {
    if (summary != null) {
      sink.add(directory, summary);
    }
  }

  private ParquetWriter writer(Encoders encoders) throws IOException {
    if (writer == null) {
      file = sink.open(directory);
      writer = new ParquetWriter(file.stream(), encoders);
    }
    return writer;
  }
}
