package dev.joist.converter.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import java.util.Map;

/**
 * The rows of some batches, and those of their columns that are in the file.
 *
 * @param schema that of its last batch
 */
record RowGroup(long rows, Map<Column, StoredChunk> chunks, Node schema, int batches) {
  RowGroup with(Map<Column, StoredChunk> others) {
    return new RowGroup(rows, others, schema, batches);
  }

  StoredChunk chunk(Column column) {
    return requireNonNull(chunks.get(column));
  }
}
