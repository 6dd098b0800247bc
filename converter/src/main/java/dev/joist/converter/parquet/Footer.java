package dev.joist.converter.parquet;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.internal.page.ChunkSummary;
import dev.joist.converter.reader.ExistingFile;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.Version;
import dev.joist.shaded.org.apache.parquet.format.ColumnChunk;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import dev.joist.shaded.org.apache.parquet.format.ColumnOrder;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.Encoding;
import dev.joist.shaded.org.apache.parquet.format.FileMetaData;
import dev.joist.shaded.org.apache.parquet.format.PageEncodingStats;
import dev.joist.shaded.org.apache.parquet.format.PageType;
import dev.joist.shaded.org.apache.parquet.format.TypeDefinedOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Builds the metadata that ends a Parquet file. */
final class Footer {

  private static final int FORMAT_VERSION = 1;

  private final Node schema;
  private final List<Column> columns;
  private final CompressionCodec codec;
  private final long indexesOffset;
  private final ByteSink indexes;

  /**
   * Creates a footer that writes its page indexes to {@code indexes}. The caller must write that
   * buffer at {@code indexesOffset} in the file.
   */
  Footer(Node schema, CompressionCodec codec, long indexesOffset, ByteSink indexes) {
    this.schema = schema;
    this.codec = codec;
    this.indexesOffset = indexesOffset;
    this.indexes = indexes;
    columns = schema.columns();
  }

  FileMetaData describe(List<RowGroup> groups) throws IOException {
    List<dev.joist.shaded.org.apache.parquet.format.RowGroup> described =
        groups.stream().map(this::describe).toList();
    // All column indexes come first and then all offset indexes, so that a reader gets either kind
    // in one request.
    for (boolean offsets : new boolean[] {false, true}) {
      for (int group = 0; group < groups.size(); group++) {
        for (int column = 0; column < columns.size(); column++) {
          addIndex(
              groups.get(group).chunk(columns.get(column)),
              described.get(group).getColumns().get(column),
              offsets);
        }
      }
    }
    long rows = groups.stream().mapToLong(RowGroup::rows).sum();
    // Readers parse created_by to learn whether the writer's statistics can be trusted.
    String writer = ExistingFile.JOIST_WRITER + Version.current() + " (build release)";
    return new FileMetaData(FORMAT_VERSION, ParquetSchema.elements(schema), rows, described)
        .setCreated_by(writer)
        .setColumn_orders(
            Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
  }

  private dev.joist.shaded.org.apache.parquet.format.RowGroup describe(RowGroup group) {
    List<ColumnChunk> chunks = new ArrayList<>();
    long plainBytes = 0;
    long storedBytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      StoredChunk chunk = group.chunk(columns.get(i));
      chunks.add(new ColumnChunk(0).setMeta_data(describe(chunk, columns.get(i))));
      plainBytes += chunk.summary().plainBytes();
      storedBytes += chunk.summary().storedBytes();
    }
    return new dev.joist.shaded.org.apache.parquet.format.RowGroup(chunks, plainBytes, group.rows())
        .setFile_offset(group.chunk(columns.get(0)).offset())
        .setTotal_compressed_size(storedBytes);
  }

  private ColumnMetaData describe(StoredChunk chunk, Column column) {
    ChunkSummary summary = chunk.summary();
    ColumnMetaData described =
        new ColumnMetaData(
            ParquetSchema.typeOf(column.physical()),
            new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE)),
            PathStep.names(column.path()),
            codec,
            summary.entries(),
            summary.plainBytes(),
            summary.storedBytes(),
            chunk.dataOffset());
    if (summary.dictionaryBytes() > 0) {
      described.setDictionary_page_offset(chunk.offset()).addToEncodings(Encoding.RLE_DICTIONARY);
      described.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
      described.addToEncoding_stats(
          new PageEncodingStats(
              PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, summary.dictionaryDataPages()));
    }
    if (summary.plainDataPages() > 0) {
      described.addToEncoding_stats(
          new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN, summary.plainDataPages()));
    }
    return described.setStatistics(summary.footerStatistics(column.physical()));
  }

  private void addIndex(StoredChunk chunk, ColumnChunk described, boolean offsets)
      throws IOException {
    int start = indexes.size();
    if (offsets) {
      chunk.summary().pages().writeOffsetIndex(chunk.dataOffset(), indexes);
      described
          .setOffset_index_offset(indexesOffset + start)
          .setOffset_index_length(indexes.size() - start);
      return;
    }
    chunk.summary().pages().writeColumnIndex(indexes);
    if (indexes.size() > start) {
      described
          .setColumn_index_offset(indexesOffset + start)
          .setColumn_index_length(indexes.size() - start);
    }
  }
}
