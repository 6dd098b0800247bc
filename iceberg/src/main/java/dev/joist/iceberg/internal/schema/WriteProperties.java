package dev.joist.iceberg.internal.schema;

import dev.joist.converter.parquet.FileOptions;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads and sets Iceberg's standard {@code write.*} table properties, such as the compression codec
 * and the target file size.
 */
public final class WriteProperties {
  private static final List<CompressionCodec> WRITTEN =
      List.of(
          CompressionCodec.SNAPPY,
          CompressionCodec.ZSTD,
          CompressionCodec.GZIP,
          CompressionCodec.UNCOMPRESSED);

  private WriteProperties() {}

  /**
   * Returns the codec and file size for a table's data files. The table's codec is used, unless the
   * user chose a codec or Joist does not support the table's codec.
   */
  public static FileOptions apply(
      @Nullable TableMetadata table, FileOptions asked, boolean choseCodec) {
    Map<String, String> properties = table == null ? Map.of() : table.properties();
    CompressionCodec codec =
        WRITTEN.stream()
            .filter(
                known ->
                    !choseCodec
                        && known
                            .name()
                            .equalsIgnoreCase(properties.get(TableProperties.PARQUET_COMPRESSION)))
            .findFirst()
            .orElse(asked.codec());
    return new FileOptions(codec, asked.rowGroupBytes(), asked.fileBytes())
        .rollingAt(
            PropertyUtil.propertyAsLong(
                properties,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT));
  }

  /**
   * Returns the properties of a new table. They keep the size of its metadata bounded, however many
   * loads follow.
   */
  static Map<String, String> ofNewTable(FileOptions files) {
    return Map.of(
        TableProperties.FORMAT_VERSION, "2",
        TableProperties.PARQUET_COMPRESSION, files.codec().name().toLowerCase(Locale.ROOT),
        TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true",
        TableProperties.MANIFEST_MIN_MERGE_COUNT, "10",
        JoistProperties.SNAPSHOTS_KEPT, "100");
  }
}
