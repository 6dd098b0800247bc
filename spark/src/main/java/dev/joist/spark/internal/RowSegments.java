package dev.joist.spark.internal;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Segments;
import dev.joist.converter.column.Shredder;
import dev.joist.converter.compare.RowWalk;
import dev.joist.core.tape.ByteSink;
import org.jspecify.annotations.Nullable;

/**
 * Serializes each record to bytes for Spark's shuffle. The record is copied into a columnar {@link
 * Batch} of one row, and {@link Segments} then serializes that batch.
 */
final class RowSegments implements RecordMappingIterator.Maker<byte[]> {
  private final Segments segments;
  private final Batch batch;
  private final ByteSink bytes = new ByteSink();
  private @Nullable RowWalk walk;
  private @Nullable Shredder shredder;

  RowSegments(Node schema) {
    segments = Segments.of(schema);
    batch = new Batch(schema);
  }

  @Override
  public byte[] make(RowWalk row) {
    if (shredder == null || row != walk) {
      shredder = new Shredder(row.tape(), batch);
      walk = row;
    }
    batch.clear();
    shredder.addRecord(row.token());
    bytes.resize(0);
    segments.write(batch, bytes);
    return bytes.toByteArray();
  }
}
