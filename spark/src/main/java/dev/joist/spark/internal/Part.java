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
 * The rows of one output file. A {@code Part} is used only inside the Spark task that created it.
 * The task must read all rows of one {@code Part} before it asks for the next.
 *
 * @param directory the directory of the file's partition, such as {@code country=DE}, relative to
 *     the root of the output; empty if the output is not partitioned
 * @param rows supplies the next batch of rows, or null after the last batch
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
