package dev.joist.converter.internal.job;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Batch;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.file.RowGroup;
import dev.joist.converter.internal.file.StoredChunk;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/**
 * Writes the file again when a column's type changed after some of it was written. Only such
 * columns are encoded again, and only as far as the change; the rest are copied as they are.
 */
final class SecondPass {
  private final Type.Struct schema;
  private final List<Column> columns;
  private final Encoders encoders;
  private final Codec codec;
  private final ParquetFile first;

  SecondPass(Type.Struct schema, Encoders encoders, Codec codec, ParquetFile first) {
    this.schema = schema;
    this.encoders = encoders;
    this.codec = codec;
    this.first = first;
    columns = Column.allOf(schema);
  }

  /** Fills {@code out} from the first file and from the input. */
  List<RowGroup> run(
      List<Shortfall> shortfalls, Passes.Again input, Workers workers, ParquetFile out)
      throws IOException {
    List<Future<RowGroup>> written = new ArrayList<>();
    int chunksToPass = 0;
    for (Shortfall shortfall : shortfalls) {
      Map<Column, EncodedChunk> fresh = new HashMap<>();
      if (shortfall.reread().isEmpty()) {
        chunksToPass += shortfall.span().chunks();
      } else {
        for (; chunksToPass > 0; chunksToPass--) {
          input.next().release();
        }
        fresh.putAll(reread(shortfall, input));
      }
      for (Map.Entry<Column, Future<EncodedChunk>> chunk :
          shortfall.encodeNulls(encoders, first, codec).entrySet()) {
        fresh.put(chunk.getKey(), Workers.awaitIo(chunk.getValue()));
      }
      if (!written.isEmpty()) {
        Workers.awaitIo(written.get(written.size() - 1));
      }
      written.add(workers.submit(() -> store(shortfall.span().group(), fresh, out)));
    }
    List<RowGroup> groups = new ArrayList<>();
    for (Future<RowGroup> group : written) {
      groups.add(Workers.awaitIo(group));
    }
    return groups;
  }

  private Map<Column, EncodedChunk> reread(Shortfall shortfall, Passes.Again input)
      throws IOException {
    Type.Struct projection = shortfall.projection(schema);
    List<Future<Batch>> batches = new ArrayList<>();
    while (batches.size() < shortfall.span().chunks()) {
      batches.add(encoders.shred(Slice.of(input.next()), projection));
    }
    return encoders.encode(batches, List.copyOf(shortfall.reread())).await();
  }

  private RowGroup store(RowGroup old, Map<Column, EncodedChunk> fresh, ParquetFile out)
      throws IOException {
    Map<Column, StoredChunk> stored = new HashMap<>();
    for (Column column : old.rows() > 0 ? columns : List.<Column>of()) {
      EncodedChunk chunk = fresh.get(column);
      stored.put(
          column,
          chunk != null
              ? out.add(chunk)
              : out.copy(first, requireNonNull(old.chunks().get(column))));
    }
    return new RowGroup(old.rows(), stored);
  }
}
