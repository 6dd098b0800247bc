package dev.joist.converter.internal.arrange;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Ints;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Segments;
import dev.joist.converter.column.Shredder;
import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.OrderBytes;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partitioning;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.Type;
import dev.joist.inference.scan.ScannedChunk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One chunk of input, split by partition. A worker thread fills it with each record's primary key,
 * encoded for {@link KeyDeduplicator}, and with each partition's rows, serialized as a {@link
 * PartitionSlice}. {@link Arrangement} then collects the keys and rows of all chunks. An instance
 * is reused for many chunks.
 */
final class PartitionedChunk {

  /** How many rows of a partition are prefetched at a time. */
  private static final int ROWS_AHEAD = 32;

  final ByteSink keys = new ByteSink();
  final ByteSink slices = new ByteSink();

  /**
   * The partition directory of each {@link PartitionSlice} in {@link #slices}, in the same order.
   */
  final List<String> directories = new ArrayList<>();

  private final Layout layout;
  private final Segments segments;
  private Partitioning.Namer namer = (tape, record) -> "";
  private @Nullable Batch batch;

  PartitionedChunk(Layout layout, Segments segments) {
    this.layout = layout;
    this.segments = segments;
  }

  /**
   * Replaces the contents with the keys and rows of a chunk, and releases the chunk. Without {@code
   * columns}, only the keys are taken.
   */
  PartitionedChunk fill(
      ScannedChunk chunk, long firstRow, Type.Struct schema, @Nullable Node columns) {
    if (columns != null && (batch == null || batch.schema() != columns)) {
      batch = new Batch(columns);
      namer = layout.partitioning().namer(schema);
    }
    Tape tape = chunk.tape();
    KeyBytes key = new KeyBytes(layout.key().fields(), schema);
    OrderBytes order = new OrderBytes(layout.order(), schema);

    // The rows of each partition directory. Each row takes two ints: the index of its first token
    // in the parsed JSON (the tape), and its row index in this chunk.
    Map<String, Ints> rows = new LinkedHashMap<>();
    keys.resize(0);
    int row = 0;
    for (Records run : chunk.records()) {
      for (int record = 0, firstOfRecord = row; record < run.count(); record++, row++) {
        firstOfRecord = run.continuesRecord(record) ? firstOfRecord : row;
        int token = run.token(record);
        if (layout.hasKey()) {
          KeyDeduplicator.write(
              tape,
              token,
              firstRow + row,
              layout.key().groupOf(firstRow + row, firstRow + firstOfRecord),
              run.isTombstone(record),
              key,
              order,
              keys);
        }
        if (batch != null && !run.isTombstone(record)) {
          Ints partition = rows.computeIfAbsent(namer.of(tape, token), name -> new Ints());
          partition.add(token);
          partition.add(row);
        }
      }
    }

    if (batch != null) {
      pack(rows, firstRow, batch, tape);
    }
    chunk.release();
    return this;
  }

  private void pack(Map<String, Ints> rows, long firstRow, Batch batch, Tape tape) {
    Shredder shredder = new Shredder(tape, batch);
    slices.resize(0);
    directories.clear();
    directories.addAll(rows.keySet());
    Ints numbers = new Ints();
    for (Ints partition : rows.values()) {
      batch.clear();
      numbers.resize(0);
      for (int i = 0; i < partition.size(); i += 2) {
        if (i % (2 * ROWS_AHEAD) == 0) {
          tape.prefetch(partition.array(), i, Math.min(partition.size(), i + 2 * ROWS_AHEAD), 2);
        }
        shredder.addRecord(partition.array()[i]);
        numbers.add(partition.array()[i + 1]);
      }
      PartitionSlice.write(firstRow, numbers, batch, segments, slices);
    }
  }
}
