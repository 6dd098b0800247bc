package dev.joist.converter.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import java.util.Map;

/**
 * A row group: its count of rows, and the column chunks that have been written for it so far.
 *
 * @param schema the schema that had been inferred when the row group's last rows were added
 * @param batches how many batches of rows the row group was made from
 */
record RowGroup(long rows, Map<Column, StoredChunk> chunks, Node schema, int batches) {
  RowGroup with(Map<Column, StoredChunk> others) {
    return new RowGroup(rows, others, schema, batches);
  }

  StoredChunk chunk(Column column) {
    return requireNonNull(chunks.get(column));
  }
}
