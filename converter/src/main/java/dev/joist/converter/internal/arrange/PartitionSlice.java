package dev.joist.converter.internal.arrange;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Ints;
import dev.joist.converter.column.Segments;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The serialized rows that one chunk of input has for one partition, at an offset of a buffer.
 *
 * <p>The bytes are, in order: the total length, the count of rows, the number in the whole input of
 * the chunk's first row, each row's number within the chunk, and the rows' columns as {@link
 * Segments} writes them.
 */
record PartitionSlice(ByteSink bytes, int start) {
  private static final int COUNT_AT = Integer.BYTES;
  private static final int FIRST_ROW_AT = COUNT_AT + Integer.BYTES;
  private static final int ROWS_AT = FIRST_ROW_AT + Long.BYTES;

  /**
   * Appends a batch as one slice. {@code rows} has the number of each of the batch's rows within
   * the chunk.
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

  /** Returns the number in the whole input of the row at this index of the slice. */
  long rowNumber(int row) {
    return Bytes.word(bytes.array(), start + FIRST_ROW_AT)
        + Bytes.int32(bytes.array(), start + ROWS_AT + Integer.BYTES * row);
  }

  int segmentStart() {
    return start + ROWS_AT + Integer.BYTES * rows();
  }
}
