package dev.joist.converter.parquet;

import dev.joist.converter.column.Column;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.work.TaskQueue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of the final schema that a row group lacks, because it was written under an earlier
 * schema.
 *
 * @param nulls the columns that are all null, and can be built from what is already written
 * @param reread the columns that need the input to be read again, as when their type changed
 */
record MissingColumns(RowGroup group, List<NullColumn> nulls, Set<Column> reread) {
  static MissingColumns of(RowGroup group, List<Column> columns) {
    List<NullColumn> nulls = new ArrayList<>();
    Set<Column> reread = new LinkedHashSet<>();
    for (Column column : columns) {
      if (group.rows() > 0 && !group.chunks().containsKey(column)) {
        NullColumn.of(column, group).ifPresentOrElse(nulls::add, () -> reread.add(column));
      }
    }
    return new MissingColumns(group, nulls, reread);
  }

  /**
   * Returns whether the missing columns can be appended at the end of the file, away from the rest
   * of the row group. Only all-null columns can be appended. The schema's first column never can,
   * because readers that split a file use that column's offset as the position of the row group.
   */
  boolean canBeAppended(Column first) {
    return reread.isEmpty() && nulls.stream().noneMatch(missing -> missing.column().equals(first));
  }

  /**
   * Encodes the all-null columns, reading their levels from related columns in {@code file}, which
   * holds the row group as it was first written.
   */
  Map<Column, EncodedChunk> encodeNulls(Encoders encoders, ScratchFile file) throws IOException {
    TaskQueue<EncodedChunk> encoding = new TaskQueue<>(encoders.workers);
    for (NullColumn missing : nulls) {
      encoding.add(
          encoders.withEncoder(
              encoder -> missing.encode(encoder, file, group, encoders.options.codec())));
    }
    Map<Column, EncodedChunk> chunks = new LinkedHashMap<>();
    for (NullColumn missing : nulls) {
      chunks.put(missing.column(), encoding.take());
    }
    return chunks;
  }
}
