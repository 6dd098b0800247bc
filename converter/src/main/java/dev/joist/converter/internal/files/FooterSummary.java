package dev.joist.converter.internal.files;

import dev.joist.converter.ParquetFileInfo;
import dev.joist.converter.column.Form;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.StoredField;
import dev.joist.inference.FieldPath;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Sums up a Parquet file's footer over its row groups, as {@code joist inspect} shows it. */
public final class FooterSummary {
  private final ParquetReader file;
  private final Set<String> codecs = new TreeSet<>();
  private final List<ParquetFileInfo.Column> columns = new ArrayList<>();

  private FooterSummary(ParquetReader file) {
    this.file = file;
  }

  public static ParquetFileInfo of(ParquetReader file) {
    FooterSummary summary = new FooterSummary(file);
    summary.add(file.schema(), FieldPath.ROOT, /* isMapKey= */ false);
    return new ParquetFileInfo(
        file.name(),
        file.size(),
        file.rows(),
        file.rowGroups(),
        file.writer(),
        List.copyOf(summary.codecs),
        summary.columns);
  }

  private void add(StoredField field, FieldPath path, boolean isMapKey) {
    if (field.form().isLeaf()) {
      addLeaf(field, path, isMapKey);
    } else if (field.form() == Form.STRUCT) {
      field.children().forEach(member -> add(member, path.key(member.name()), isMapKey));
    } else {
      List<StoredField> parts = field.children().get(0).children();
      if (field.form() == Form.LIST) {
        add(parts.get(0), path.element(), isMapKey);
      } else {
        add(parts.get(0), path, /* isMapKey= */ true);
        add(parts.get(1), path.mapValue(), isMapKey);
      }
    }
  }

  private void addLeaf(StoredField leaf, FieldPath path, boolean isMapKey) {
    List<ColumnMetaData> chunks =
        IntStream.range(0, file.rowGroups()).mapToObj(group -> file.chunk(group, leaf)).toList();
    chunks.forEach(chunk -> codecs.add(nameOf(chunk.getCodec())));
    boolean countsNulls =
        chunks.stream()
            .allMatch(
                chunk ->
                    chunk.isSetStatistics()
                        && chunk.getStatistics().isSetNull_count()
                        && chunk.getStatistics().getNull_count() >= 0);
    columns.add(
        new ParquetFileInfo.Column(
            path,
            isMapKey,
            String.valueOf(leaf.type()),
            countsNulls
                ? OptionalLong.of(
                    chunks.stream().mapToLong(chunk -> chunk.getStatistics().getNull_count()).sum())
                : OptionalLong.empty(),
            chunks.stream().mapToLong(ColumnMetaData::getTotal_compressed_size).sum()));
  }

  private static String nameOf(CompressionCodec codec) {
    return codec == CompressionCodec.UNCOMPRESSED ? "none" : codec.name().toLowerCase(Locale.ROOT);
  }
}
