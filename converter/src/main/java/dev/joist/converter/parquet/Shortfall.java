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
 * What a row group of the first pass lacks under the final schema.
 *
 * @param nulls the columns that can be made from what is written
 * @param reread the columns whose type changed, which need the input again
 */
record Shortfall(RowGroup group, List<NullColumn> nulls, Set<Column> reread) {
  static Shortfall of(RowGroup group, List<Column> columns) {
    List<NullColumn> nulls = new ArrayList<>();
    Set<Column> reread = new LinkedHashSet<>();
    for (Column column : columns) {
      if (group.rows() > 0 && !group.chunks().containsKey(column)) {
        NullColumn.of(column, group).ifPresentOrElse(nulls::add, () -> reread.add(column));
      }
    }
    return new Shortfall(group, nulls, reread);
  }

  /**
   * Returns whether what it lacks can go at the end of the file, apart from the rest. The first
   * column cannot: readers that split a file place a row group by where that column lies.
   */
  boolean canBeAppended(Column first) {
    return reread.isEmpty() && nulls.stream().noneMatch(missing -> missing.column().equals(first));
  }

  /** Makes the null columns, from the file of the first pass. */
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
