package dev.joist.converter.reader;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.FieldBuffer;
import dev.joist.converter.column.Ints;
import dev.joist.converter.column.Node;
import dev.joist.converter.internal.decode.ChunkDecoder;
import dev.joist.converter.internal.decode.ColumnSlice;
import dev.joist.converter.internal.decode.DecoderMemory;
import dev.joist.converter.internal.decode.UnreadableParquet;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** Reads the rows of one Parquet file, a {@link Batch} at a time. Only one thread may use it. */
public final class BatchReader {
  private static final int MOST_ROWS = 1 << 13;

  /** How many times its intended size a batch may reach if its values are unusually long. */
  private static final int WORST_EXCESS = 16;

  /**
   * How many times its intended size a batch may reach before it is given up for smaller ones. The
   * footer gives only averages, so it does not show a stretch of long values or lists.
   */
  private static final int GREATEST_EXCESS = 32;

  /** By how much the rows of a batch are divided when it is given up. */
  private static final int SHRINKAGE = 8;

  /** Each restart decodes the row group again, so batches stay small after this many restarts. */
  private static final int MOST_RESTARTS = 16;

  private final ParquetReader file;
  private final ReadPlan plan;
  private final RowFilter filter;
  private final ColumnSlice slice = new ColumnSlice();

  // The row group being read.
  private int rowGroup = -1;
  private List<ChunkDecoder> decoders = List.of();
  private DecoderMemory memory = new DecoderMemory();
  private long rowsLeft;
  private int usualRowsPerBatch;
  private int rowsPerBatch;
  private int restarts;

  /** How many rows each batch of the row group has had so far, deleted ones included. */
  private final Ints earlierBatches = new Ints();

  /** The position in the file after the last batch that was given up. */
  private long endOfLargeRows;

  /** The position in the file of the next row. */
  private long position;

  private long firstPosition;

  BatchReader(ParquetReader file, ReadPlan plan, RowFilter filter) {
    this.file = file;
    this.plan = plan;
    this.filter = filter;
  }

  public Node schema() {
    return plan.schema();
  }

  /** Returns the name by which messages refer to the file. */
  public String name() {
    return file.name();
  }

  /**
   * Replaces the contents of a batch with the next rows, of which there is at least one. Returns
   * false at the end of the file. The batch must have this reader's {@link #schema}.
   */
  public boolean next(Batch batch) throws IOException {
    try {
      batch.clear();
      while (batch.rows() == 0 && (rowsLeft > 0 || startRowGroup())) {
        int rows = (int) Math.min(rowsLeft, rowsPerBatch);
        try {
          read(rows, batch);
        } catch (DecoderMemory.BatchTooLarge e) {
          batch.clear();
          restartWithFewerThan(rows);
        }
      }
      return batch.rows() > 0;
    } catch (UnreadableParquet e) {
      throw ParquetReader.failure(file.name(), e);
    } catch (OutOfMemoryError e) {
      decoders = List.of();
      throw ParquetReader.failure(file.name(), e);
    }
  }

  /**
   * Returns the position in the file at which the last batch starts. The batch has the rows from
   * there on that are not deleted.
   */
  public long firstPosition() {
    return firstPosition;
  }

  /** Moves to the next row group that has rows to read, and returns false if there is none. */
  private boolean startRowGroup() throws IOException {
    while (rowGroup + 1 < file.rowGroups()) {
      long rows = file.rowsIn(++rowGroup);
      if (filter.rowGroups().test(rowGroup)
          && filter.deletedAmong(position, rows).cardinality() < rows) {
        openDecoders();
        earlierBatches.resize(0);
        restarts = 0;
        rowsLeft = rows;
        double likely = decoders.stream().mapToDouble(ChunkDecoder::likelyBytes).sum();
        double worst = decoders.stream().mapToDouble(ChunkDecoder::worstBytes).sum();
        double bytesPerRow = Math.max(likely, worst / WORST_EXCESS) / rows;
        rowsPerBatch =
            (int) Math.max(1, Math.min(MOST_ROWS, filter.batchBytes() / Math.max(bytesPerRow, 1)));
        usualRowsPerBatch = rowsPerBatch;
        return true;
      }
      position += rows;
    }
    return false;
  }

  private void openDecoders() throws IOException {
    // Let go of the earlier decoders' pages before the new ones are read.
    decoders = List.of();
    memory = new DecoderMemory();
    decoders =
        file.decode(
            rowGroup, plan.sources().stream().map(ReadPlan.Source::stored).toList(), memory);
  }

  /** Goes back to the start of a batch that was given up. Decoders can only move forward. */
  private void restartWithFewerThan(int rows) throws IOException {
    restarts++;
    rowsPerBatch = Math.max(1, rows / SHRINKAGE);
    endOfLargeRows = position + rows;
    openDecoders();
    for (ChunkDecoder decoder : decoders) {
      for (int i = 0; i < earlierBatches.size(); i++) {
        memory.startBatch();
        decoder.read(earlierBatches.array()[i], slice);
      }
    }
  }

  private void read(int rows, Batch batch) throws IOException {
    if (rows == 1) {
      memory.startBatch();
    } else {
      memory.startBatch((long) GREATEST_EXCESS * filter.batchBytes());
    }
    BitSet deleted = filter.deletedAmong(position, rows);
    batch.addRows(rows - deleted.cardinality());
    for (int i = 0; i < decoders.size(); i++) {
      ReadPlan.Source source = plan.sources().get(i);
      decoders.get(i).read(rows, slice);
      if (!deleted.isEmpty()) {
        slice.removeRows(deleted, rows, source.stored().toLeaf());
      }
      check(
          source.levels().read(slice.levels(), batch),
          "the levels of its columns contradict each other");
      Node leaf = source.into();
      if (leaf != null && slice.values().size() > 0) {
        addValues(source, leaf, batch.bufferOf(leaf));
      }
    }
    plan.complete(batch);
    firstPosition = position;
    position += rows;
    rowsLeft -= rows;
    earlierBatches.add(rows);
    if (position >= endOfLargeRows
        && restarts < MOST_RESTARTS
        && memory.batchBytes() < filter.batchBytes()) {
      rowsPerBatch = Math.min(usualRowsPerBatch, 2 * rowsPerBatch);
    }
    if (rowsLeft == 0) {
      decoders.forEach(ChunkDecoder::checkEnded);
    }
  }

  private void addValues(ReadPlan.Source source, Node leaf, FieldBuffer buffer) {
    try {
      source.promotion().convert(slice.values(), buffer.count(), buffer.values());
    } catch (ArithmeticException e) {
      throw new UnreadableParquet(
          "its column "
              + source.stored().label()
              + " has a value that "
              + leaf.type()
              + " cannot hold exactly");
    }
  }
}
