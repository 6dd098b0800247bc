package dev.joist.converter.parquet;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.Levels;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.internal.page.AncestorLevels;
import dev.joist.converter.internal.page.ChunkEncoder;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.core.storage.ScratchFile;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An all-null column to add to a row group that is already written. It is needed when a field's
 * first value appears after that row group. The input need not be read again: the column's
 * repetition and definition levels can be derived from another column of the row group.
 *
 * @param ancestor the deepest node on the column's path that the row group has
 * @param donor a written column at or below the ancestor, from which the levels are read; null if
 *     the ancestor is the root
 */
record NullColumn(Column column, Node ancestor, @Nullable Column donor) {
  /**
   * Returns how to build a column that a row group lacks. Returns empty if the input must be read
   * again, as when the group's rows may have values for the column.
   */
  static Optional<NullColumn> of(Column column, RowGroup group) {
    // A row group without column chunks was skipped: its rows were counted, but their encoding was
    // left to a second pass over the input. Its schema may be incomplete, so it does not prove that
    // the column is all null.
    if (group.chunks().isEmpty()) {
      return Optional.empty();
    }
    Node node = group.schema();
    for (PathStep level : column.path()) {
      if (!node.admits(level)) {
        break;
      }
      Node child = node.child(level.name());
      if (child == null) {
        return belowStruct(column, node, group);
      }
      node = child;
    }
    // The field's type changed after the row group was written, for example from a string to a
    // struct. If the row group has only nulls in the old column, the new column is all null too,
    // and the input need not be read again.
    StoredChunk stored = node.form().isLeaf() ? group.chunks().get(node.column()) : null;
    return stored != null && !stored.summary().hasValues()
        ? Optional.of(new NullColumn(column, node, node.column()))
        : Optional.empty();
  }

  EncodedChunk encode(
      ChunkEncoder encoder, ScratchFile file, RowGroup group, CompressionCodec codec)
      throws IOException {
    if (donor == null) {
      return encoder.encodeNulls(column, new NullRows(group.rows()));
    }
    StoredChunk stored = group.chunk(donor);
    return encoder.encodeNulls(
        column,
        new AncestorLevels(
            file.read(stored.dataOffset(), stored.end()),
            donor,
            stored.summary().entries(),
            codec,
            ancestor.path()));
  }

  private static Optional<NullColumn> belowStruct(Column column, Node struct, RowGroup group) {
    if (struct.path().isEmpty()) {
      return Optional.of(new NullColumn(column, struct, null));
    }
    return struct.columns().stream()
        .filter(written -> group.chunks().containsKey(written) && written.maxDefinition() > 0)
        .min(Comparator.comparingLong(written -> group.chunk(written).summary().plainBytes()))
        .map(donor -> new NullColumn(column, struct, donor));
  }

  /** Supplies the levels of a column that is null at the top level in every row. */
  private static final class NullRows implements ChunkEncoder.LevelSource {
    private static final int PAGE_ROWS = 1 << 20;

    private long left;

    NullRows(long rows) {
      left = rows;
    }

    @Override
    public boolean nextPage(Levels levels) {
      levels.fill((int) Math.min(left, PAGE_ROWS), 0, 0);
      left -= levels.size();
      return levels.size() > 0;
    }
  }
}
