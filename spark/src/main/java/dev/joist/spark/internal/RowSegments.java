package dev.joist.spark.internal;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Segments;
import dev.joist.converter.column.Shredder;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import org.jspecify.annotations.Nullable;

/**
 * Serializes each record to bytes for Spark's shuffle. The record is copied into a columnar {@link
 * Batch} of one row, and {@link Segments} then serializes that batch.
 */
final class RowSegments implements RecordMappingIterator.Maker<byte[]> {
  private final Segments segments;
  private final Batch batch;
  private final ByteSink bytes = new ByteSink();
  private @Nullable Records run;
  private @Nullable Shredder shredder;

  RowSegments(Node schema) {
    segments = Segments.of(schema);
    batch = new Batch(schema);
  }

  @Override
  public byte[] make(Tape tape, Records records, int record) {
    if (shredder == null || records != run) {
      shredder = new Shredder(tape, batch);
      run = records;
    }
    batch.clear();
    shredder.addRecord(records.token(record));
    bytes.resize(0);
    segments.write(batch, bytes);
    return bytes.toByteArray();
  }
}
