package dev.joist.spark.internal;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.column.SegmentReader;
import dev.joist.converter.column.Segments;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.scan.ScanOptions;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Groups a Spark task's shuffled rows into output files, one {@link Part} for each partition
 * directory.
 *
 * <p>Each row arrives from the {@link Shuffle} as a pair of a shuffle key and the row's bytes, as
 * serialized by {@link RowSegments}. The key starts with the row's partition directory. The pairs
 * are sorted by key, so the rows of one directory are adjacent.
 */
final class SortedParts implements Iterator<Part> {
  private final Node schema;
  private final BiFunction<byte[], Batch, SegmentReader> readers;
  private final Iterator<Tuple2<String, byte[]>> rows;
  private @Nullable Tuple2<String, byte[]> next;

  SortedParts(Node schema, Iterator<Tuple2<String, byte[]>> rows) {
    this.schema = schema;
    this.rows = rows;
    readers = Segments.of(schema).readers(schema).orElseThrow();
    next = rows.hasNext() ? rows.next() : null;
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public Part next() {
    if (next == null) {
      throw new NoSuchElementException();
    }
    String directory = next._1().substring(0, next._1().indexOf(Shuffle.END_OF_DIRECTORY));
    return new Part(directory, schema, () -> nextRows(directory + Shuffle.END_OF_DIRECTORY));
  }

  /**
   * Returns the next rows of one partition directory, up to about 1 MiB of them, or null if that
   * directory has no more rows.
   *
   * @param prefix the directory followed by {@link Shuffle#END_OF_DIRECTORY}. The shuffle key of
   *     every row in the directory starts with this prefix.
   */
  private @Nullable Rows nextRows(String prefix) {
    ByteSink block = new ByteSink();
    int count = 0;
    for (;
        next != null && next._1().startsWith(prefix) && block.size() < ScanOptions.CHUNK_BYTES;
        count++) {
      block.write(next._2());
      next = rows.hasNext() ? rows.next() : null;
    }
    return count == 0
        ? null
        : new Rows(count, block.size(), batch -> unpack(block, batch), () -> {});
  }

  private void unpack(ByteSink block, Batch batch) {
    SegmentReader reader = readers.apply(block.array(), batch);
    for (int at = 0; at < block.size(); ) {
      at = reader.read(at, row -> true);
    }
  }
}
