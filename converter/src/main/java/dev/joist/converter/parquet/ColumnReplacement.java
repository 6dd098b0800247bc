package dev.joist.converter.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.page.ChunkSummary;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.converter.internal.page.PageIndex;
import dev.joist.converter.reader.ExistingFile;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.StoredField;
import dev.joist.core.work.TaskQueue;
import dev.joist.shaded.org.apache.parquet.format.ColumnChunk;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.Encoding;
import dev.joist.shaded.org.apache.parquet.format.OffsetIndex;
import dev.joist.shaded.org.apache.parquet.format.PageEncodingStats;
import dev.joist.shaded.org.apache.parquet.format.PageType;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Writes a copy of a Parquet file in which some columns are encoded anew. The chunks of all other
 * columns are copied as they are, which is many times faster than decoding them.
 */
public final class ColumnReplacement {
  private final ParquetReader from;
  private final Node fresh;
  private final Node schema;
  private final Map<Column, StoredField> copied;

  /** Supplies the values of the new columns. Any thread may call it. */
  public interface Values {
    /** Passes on all rows of one of the file's row groups, in order. */
    void read(int rowGroup, TaskQueue.Taker<Rows> taker) throws IOException;
  }

  private ColumnReplacement(
      ParquetReader from, Node fresh, Node schema, Map<Column, StoredField> copied) {
    this.from = from;
    this.fresh = fresh;
    this.schema = schema;
    this.copied = copied;
  }

  /**
   * Matches a file's columns with those of {@code schema} by field id. Returns empty if its chunks
   * cannot be copied: another program wrote them, or they have another codec or type.
   *
   * @param replaced the columns of {@code schema} that get new values
   */
  public static Optional<ColumnReplacement> of(
      ParquetReader from, Node schema, Set<Column> replaced, CompressionCodec codec) {
    if (!from.writer().startsWith(ExistingFile.JOIST_WRITER)) {
      return Optional.empty();
    }
    Node fresh = schema.retain(replaced);
    Set<Column> kept = new HashSet<>(fresh.columns());
    Map<OptionalInt, StoredField> byId = new HashMap<>();
    from.schema().withDescendants().forEach(field -> byId.put(field.fieldId(), field));
    Map<Column, StoredField> copied = new HashMap<>();
    for (Node node : schema.withDescendants()) {
      StoredField stored = node.form().isLeaf() ? byId.get(node.fieldId()) : null;
      if (stored != null && kept.add(node.column())) {
        if (!isStoredAs(stored, node.column())
            || IntStream.range(0, from.rowGroups())
                .anyMatch(group -> from.chunk(group, stored).getCodec() != codec)) {
          return Optional.empty();
        }
        copied.put(node.column(), stored);
      }
    }
    Node both = schema.retain(kept);
    // A map keeps its value beside its key, although the file may have no column of that value.
    return kept.containsAll(both.columns())
            && both.withDescendants().stream()
                .allMatch(node -> node.form().isLeaf() || !node.children().isEmpty())
        ? Optional.of(new ColumnReplacement(from, fresh, both, copied))
        : Optional.empty();
  }

  public FileSummary write(OutputStream out, Values values, Encoders encoders) throws IOException {
    ParquetFile file = new ParquetFile(out, encoders.options.codec());
    List<RowGroup> groups = new ArrayList<>();
    TaskQueue<Map<Column, EncodedChunk>> encoding = new TaskQueue<>(encoders.workers);
    TaskQueue.Taker<Map<Column, EncodedChunk>> store =
        chunks -> groups.add(store(groups.size(), chunks, file));
    for (int index = 0; index < from.rowGroups(); index++) {
      int rowGroup = index;
      encoding.add(() -> encode(rowGroup, values, encoders.onCallingThread()));
      encoding.keepShort(store);
    }
    encoding.drain(store);
    return file.finish(schema, groups);
  }

  private static boolean isStoredAs(StoredField stored, Column column) {
    // A table's JSON text is a string to Iceberg, so files differ in how they mark it.
    return (column.type().equals(stored.type())
            || (column.type().equals(LeafType.JSON) && LeafType.STRING.equals(stored.type())))
        && stored.definition() == column.maxDefinition()
        && stored.repetition() == column.maxRepetition();
  }

  private Map<Column, EncodedChunk> encode(int rowGroup, Values values, Encoders encoders)
      throws IOException {
    TaskQueue<Batch> batches = new TaskQueue<>(encoders.workers);
    AtomicLong count = new AtomicLong();
    values.read(
        rowGroup,
        rows -> {
          count.addAndGet(rows.count());
          batches.add(() -> encoders.shred(rows, fresh));
        });
    if (count.get() != from.rowsIn(rowGroup)) {
      throw new IllegalStateException("the new columns do not have the rows of " + from.name());
    }
    return encoders.encode(batches, fresh.columns()).await();
  }

  private RowGroup store(int rowGroup, Map<Column, EncodedChunk> encoded, ParquetFile file)
      throws IOException {
    Map<Column, StoredChunk> stored = new HashMap<>();
    for (Column column : schema.columns()) {
      StoredField old = copied.get(column);
      stored.put(
          column,
          old == null
              ? file.add(requireNonNull(encoded.get(column)))
              : copy(rowGroup, old, column, file));
    }
    return new RowGroup(from.rowsIn(rowGroup), stored, schema, /* batches= */ 0);
  }

  private StoredChunk copy(int rowGroup, StoredField old, Column column, ParquetFile file)
      throws IOException {
    ColumnChunk entry = from.entryOf(rowGroup, old);
    ColumnMetaData chunk = entry.getMeta_data();
    long start =
        chunk.isSetDictionary_page_offset()
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    OffsetIndex offsets =
        Util.readOffsetIndex(
            new ByteArrayInputStream(
                bytes(entry.getOffset_index_offset(), entry.getOffset_index_length())));
    byte[] columnIndex =
        entry.isSetColumn_index_offset()
            ? bytes(entry.getColumn_index_offset(), entry.getColumn_index_length())
            : new byte[0];
    return file.copy(
        from,
        start,
        new ChunkSummary(
            chunk.getNum_values(),
            chunk.getTotal_compressed_size(),
            chunk.getTotal_uncompressed_size(),
            Math.toIntExact(chunk.getData_page_offset() - start),
            dataPages(chunk, Encoding.RLE_DICTIONARY),
            dataPages(chunk, Encoding.PLAIN),
            chunk.getStatistics(),
            PageIndex.copied(column.type(), columnIndex, offsets, from.rowsIn(rowGroup))));
  }

  private byte[] bytes(long start, int length) throws IOException {
    ByteBuffer stored = from.bytes(start, length);
    return Arrays.copyOfRange(stored.array(), stored.arrayOffset(), stored.arrayOffset() + length);
  }

  private static int dataPages(ColumnMetaData chunk, Encoding encoding) {
    return chunk.getEncoding_stats().stream()
        .filter(
            pages -> pages.getPage_type() == PageType.DATA_PAGE && pages.getEncoding() == encoding)
        .mapToInt(PageEncodingStats::getCount)
        .sum();
  }
}
