package dev.joist.converter.internal.arrange;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Ints;
import dev.joist.converter.column.Segments;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The serialized rows that one chunk of input contributes to one partition. The slice is a view of
 * {@code bytes}, starting at offset {@code start}.
 *
 * <p>The bytes are, in order:
 *
 * <ol>
 *   <li>the slice's total length;
 *   <li>its count of rows;
 *   <li>the row number of the chunk's first row, counted over the whole input;
 *   <li>for each row of the slice, its index within the chunk;
 *   <li>the rows' columns, as {@link Segments} writes them.
 * </ol>
 */
record PartitionSlice(ByteSink bytes, int start) {
  private static final int COUNT_AT = Integer.BYTES;
  private static final int FIRST_ROW_AT = COUNT_AT + Integer.BYTES;
  private static final int ROWS_AT = FIRST_ROW_AT + Long.BYTES;

  /**
   * Appends a batch as one slice. For each row of the batch, {@code rows} has the row's index
   * within its chunk of input.
   */
  static void write(long firstRow, Ints rows, Batch batch, Segments segments, ByteSink out) {
    int start = out.size();
    out.writeInt32(0);
    out.writeInt32(rows.size());
    out.writeWord(firstRow);
    for (int i = 0; i < rows.size(); i++) {
      out.writeInt32(rows.array()[i]);
    }
    segments.write(batch, out);
    Bytes.putInt32(out.array(), start, out.size() - start);
  }

  /** Returns the slices that lie one after another in a buffer. */
  static List<PartitionSlice> allIn(ByteSink bytes) {
    List<PartitionSlice> slices = new ArrayList<>();
    for (int at = 0; at < bytes.size(); at += Bytes.int32(bytes.array(), at)) {
      slices.add(new PartitionSlice(bytes, at));
    }
    return slices;
  }

  int length() {
    return Bytes.int32(bytes.array(), start);
  }

  int rows() {
    return Bytes.int32(bytes.array(), start + COUNT_AT);
  }

  /** Converts a row's index in this slice to its row number in the whole input. */
  long rowNumber(int row) {
    return Bytes.word(bytes.array(), start + FIRST_ROW_AT)
        + Bytes.int32(bytes.array(), start + ROWS_AT + Integer.BYTES * row);
  }

  int segmentStart() {
    return start + ROWS_AT + Integer.BYTES * rows();
  }
}
