package dev.joist.iceberg.internal.schema;

import dev.joist.converter.parquet.FileOptions;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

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

  private static final String MANIFESTS_TO_MERGE = "10";

  private WriteProperties() {}

  /**
   * Returns the codec and file size for a table's data files. The table's codec is used, unless the
   * user chose a codec or Joist does not support the table's codec.
   */
  public static FileOptions apply(
      Map<String, String> properties, FileOptions asked, boolean choseCodec) {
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
        TableProperties.FORMAT_VERSION,
        "2",
        TableProperties.PARQUET_COMPRESSION,
        files.codec().name().toLowerCase(Locale.ROOT),
        TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED,
        "true",
        TableProperties.MANIFEST_MIN_MERGE_COUNT,
        MANIFESTS_TO_MERGE,
        JoistProperties.SNAPSHOTS_KEPT,
        "100",
        JoistProperties.COMPACT,
        "true");
  }

  /**
   * Returns whether a load compacts a table. A table that Joist made before 0.4.0 lacks {@code
   * joist.compact}, and is known by the other properties that Joist gave it.
   */
  public static boolean compacts(TableMetadata table) {
    Map<String, String> properties = table.properties();
    boolean wasMadeByJoist =
        MANIFESTS_TO_MERGE.equals(properties.get(TableProperties.MANIFEST_MIN_MERGE_COUNT))
            && properties.containsKey(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED)
            && properties.containsKey(JoistProperties.PRIMARY_KEY);
    return table.propertyAsBoolean(JoistProperties.COMPACT, wasMadeByJoist);
  }
}
