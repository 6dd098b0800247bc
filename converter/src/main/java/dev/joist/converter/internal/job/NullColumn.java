package dev.joist.converter.internal.job;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.column.Levels;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.file.RowGroup;
import dev.joist.converter.internal.file.StoredChunk;
import dev.joist.converter.internal.page.AncestorLevels;
import dev.joist.converter.internal.page.ChunkEncoder;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column that a written row group lacks only because it had no value for it. Such a column is
 * made without the input: its levels are those of the nearest thing above it that was there.
 *
 * @param ancestor the deepest path on its way that had values
 * @param donor a written column at or below that path; null if that is the record itself
 */
record NullColumn(Column column, FieldPath ancestor, @Nullable Column donor) {
  /** Returns how to make a column that the span lacks; empty if it may have values there. */
  static Optional<NullColumn> of(Column column, Span span) {
    FieldPath path = FieldPath.ROOT;
    Type type = span.schema();
    for (FieldPath.Step step : column.path().steps()) {
      Optional<Type> child = type.child(step);
      if (child.isEmpty() && type instanceof Type.Struct && step instanceof FieldPath.Key) {
        return belowStruct(column, path, span.group());
      }
      if (child.isEmpty()) {
        break;
      }
      type = child.get();
      path = path.then(step);
    }
    // The types part ways here, which is harmless if the earlier one was only ever null.
    Column placeholder = new Column(path, false, type);
    StoredChunk stored = span.group().chunks().get(placeholder);
    boolean onlyNulls = stored != null && !stored.summary().hasValues();
    boolean keysOfThatPath = column.mapKey() && path.equals(column.path());
    return onlyNulls && !keysOfThatPath
        ? Optional.of(new NullColumn(column, path, placeholder))
        : Optional.empty();
  }

  EncodedChunk encode(ChunkEncoder encoder, ParquetFile file, RowGroup group, Codec codec)
      throws IOException {
    if (donor == null) {
      return encoder.encodeNulls(column, new Rows(group.rows()));
    }
    StoredChunk stored = requireNonNull(group.chunks().get(donor));
    return encoder.encodeNulls(
        column,
        new AncestorLevels(
            file.dataPages(stored), donor, stored.summary().entries(), codec, ancestor));
  }

  private static Optional<NullColumn> belowStruct(Column column, FieldPath struct, RowGroup group) {
    if (struct.isRoot()) {
      return Optional.of(new NullColumn(column, struct, null));
    }
    Comparator<StoredChunk> cheapest =
        Comparator.<StoredChunk>comparingLong(chunk -> chunk.summary().plainBytes())
            .thenComparingLong(StoredChunk::offset);
    return group.chunks().entrySet().stream()
        .filter(
            chunk ->
                chunk.getKey().path().startsWith(struct) && !chunk.getKey().path().equals(struct))
        .min(Map.Entry.comparingByValue(cheapest))
        .map(chunk -> new NullColumn(column, struct, chunk.getKey()));
  }

  /** One null for each row. */
  private static final class Rows implements ChunkEncoder.LevelSource {
    private static final int PAGE_ROWS = 1 << 20;

    private long left;

    Rows(long rows) {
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
