package dev.joist.spark.internal;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.pipeline.RollingWriter;
import dev.joist.converter.sink.FileOutputs;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one file to write. It never leaves the task that made it, and must be read to its end
 * before the task's next part is asked for.
 *
 * @param directory its partition's, from the top of the data set; empty if there are none
 * @param rows gives the next run of rows, or null after the last
 */
record Part(String directory, Node schema, Supplier<@Nullable Rows> rows) {

  void writeTo(FileOutputs outputs, Encoders encoders) throws IOException {
    try (RollingWriter writer = new RollingWriter(outputs, directory, schema, encoders)) {
      for (Rows next = rows.get(); next != null; next = rows.get()) {
        writer.add(next);
      }
      writer.end().finish();
    }
  }
}
