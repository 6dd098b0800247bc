package dev.joist.converter.internal.file;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.page.ChunkSummary;
import dev.joist.converter.internal.schema.ParquetSchema;
import dev.joist.inference.Type;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Builds the metadata that ends a Parquet file. */
final class Footer {
  private static final int FORMAT_VERSION = 1;

  private final List<Column> columns;
  private final List<List<String>> paths;
  private final CompressionCodec codec;

  private Footer(Type.Struct schema, Codec codec) {
    columns = Column.allOf(schema);
    paths = columns.stream().map(ParquetSchema::pathOf).toList();
    this.codec =
        codec == Codec.NONE
            ? CompressionCodec.UNCOMPRESSED
            : CompressionCodec.valueOf(codec.name());
  }

  static FileMetaData of(Type.Struct schema, Codec codec, List<RowGroup> groups) {
    Footer footer = new Footer(schema, codec);
    List<dev.joist.shaded.org.apache.parquet.format.RowGroup> described = new ArrayList<>();
    long rows = 0;
    for (RowGroup group : groups) {
      if (group.rows() > 0) {
        described.add(footer.describe(group));
        rows += group.rows();
      }
    }
    // Readers parse this, to learn whether the writer's statistics can be trusted.
    String writer = "joist version " + Version.current() + " (build release)";
    return new FileMetaData(FORMAT_VERSION, ParquetSchema.elements(schema), rows, described)
        .setCreated_by(writer)
        .setColumn_orders(
            Collections.nCopies(
                footer.columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
  }

  private dev.joist.shaded.org.apache.parquet.format.RowGroup describe(RowGroup group) {
    List<ColumnChunk> chunks = new ArrayList<>();
    long plainBytes = 0;
    long storedBytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      StoredChunk chunk = requireNonNull(group.chunks().get(columns.get(i)));
      chunks.add(new ColumnChunk(0).setMeta_data(describe(chunk, i)));
      plainBytes += chunk.summary().plainBytes();
      storedBytes += chunk.summary().storedBytes();
    }
    return new dev.joist.shaded.org.apache.parquet.format.RowGroup(chunks, plainBytes, group.rows())
        .setFile_offset(requireNonNull(group.chunks().get(columns.get(0))).offset())
        .setTotal_compressed_size(storedBytes);
  }

  private ColumnMetaData describe(StoredChunk chunk, int column) {
    ChunkSummary summary = chunk.summary();
    ColumnMetaData described =
        new ColumnMetaData(
            dev.joist.shaded.org.apache.parquet.format.Type.valueOf(
                columns.get(column).physical().name()),
            new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE)),
            paths.get(column),
            codec,
            summary.entries(),
            summary.plainBytes(),
            summary.storedBytes(),
            chunk.offset() + summary.dictionaryBytes());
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
    return described.setStatistics(summary.statistics());
  }
}
