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
 * A column that a written row group lacks only because none of the group's rows had a value for the
 * column. The column chunk can be built without reading the input again: it is all nulls, with the
 * levels of the column's nearest ancestor in that row group.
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
    // A row group has no column chunks if its rows were only counted, to be encoded in a second
    // pass over the input. Those rows may have fields that the group's schema lacks, so the column
    // may have values.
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
    // The row group's schema differs from the final schema at this node, such as a string where the
    // final schema has a struct. The input need not be read again if the row group has only nulls
    // there.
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
