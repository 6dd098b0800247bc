package dev.joist.iceberg.internal.compact;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.RowCursor;
import dev.joist.converter.column.Rows;
import dev.joist.converter.pipeline.RollingWriter;
import dev.joist.converter.reader.BatchReader;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Merges files that are each sorted by one string column, so that the result is sorted too. All
 * columns must be top-level leaves. If a file is not sorted, no row is lost, but the result is only
 * partly sorted.
 */
final class SortedMerge {
  private static final int ROWS_PER_BATCH = 1_024;

  /** One file, and the values of the row that it has reached. */
  private static final class Head {
    final BatchReader file;
    final Batch batch;
    final int key;
    final @Nullable LeafValue[] values;
    List<RowCursor> cursors = List.of();
    int rowsLeft;

    Head(BatchReader file, int key) {
      this.file = file;
      this.key = key;
      batch = new Batch(file.schema());
      values = new LeafValue[file.schema().children().size()];
    }

    /** Moves to the next row, and returns false if there is none. */
    boolean advance() throws IOException {
      if (rowsLeft == 0) {
        if (!file.next(batch)) {
          return false;
        }
        rowsLeft = batch.rows();
        cursors =
            file.schema().children().stream().map(column -> new RowCursor(batch, column)).toList();
      }
      for (int i = 0; i < values.length; i++) {
        values[i] = cursors.get(i).next();
      }
      rowsLeft--;
      return true;
    }

    LeafValue key() {
      return requireNonNull(values[key]);
    }
  }

  private SortedMerge() {}

  static void copy(List<BatchReader> files, String sortedBy, RollingWriter out) throws IOException {
    Node schema = files.get(0).schema();
    List<Node> columns = schema.children();
    if (!columns.stream().allMatch(column -> column.form().isLeaf())) {
      throw new JoistException(
          "a table that is kept sorted by " + sortedBy + " has a nested column");
    }
    Queue<Head> heads =
        new PriorityQueue<>((first, second) -> first.key().compareBytes(second.key()));
    for (BatchReader file : files) {
      Head head = new Head(file, columns.indexOf(schema.child(sortedBy)));
      if (head.advance()) {
        heads.add(head);
      }
    }
    while (!heads.isEmpty()) {
      Batch batch = new Batch(schema);
      while (batch.rows() < ROWS_PER_BATCH && !heads.isEmpty()) {
        Head least = heads.remove();
        addRow(least, columns, batch);
        if (least.advance()) {
          heads.add(least);
        }
      }
      out.add(Rows.of(batch, () -> {}));
    }
  }

  private static void addRow(Head from, List<Node> columns, Batch batch) {
    batch.addRows(1);
    for (int i = 0; i < columns.size(); i++) {
      LeafValue value = from.values[i];
      if (value != null) {
        value.appendTo(batch.addValue(columns.get(i)));
      }
    }
  }
}
