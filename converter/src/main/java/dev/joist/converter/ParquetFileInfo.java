package dev.joist.converter;

import dev.joist.inference.FieldPath;
import java.util.List;
import java.util.OptionalLong;

/**
 * What the footer of a Parquet file says about it.
 *
 * @param name the file's name, as the input gave it
 * @param bytes the size of the file
 * @param writer the program that wrote the file; empty if the footer does not say
 * @param codecs the codecs of the columns, such as {@code snappy}. Most files have one, and a file
 *     without row groups has none.
 */
public record ParquetFileInfo(
    String name,
    long bytes,
    long rows,
    int rowGroups,
    String writer,
    List<String> codecs,
    List<Column> columns) {

  /**
   * One leaf column of the file.
   *
   * @param path the field's path. The keys of a map have the path of the map itself.
   * @param isMapKey whether the column holds the keys of a map, or a part of them
   * @param type the name of the type, such as {@code int64} or {@code decimal(9,2)}
   * @param nulls how often the column has no value. In a list or map, each empty or missing list or
   *     map counts too. Empty if the footer does not say.
   * @param bytes how many bytes the column takes in the file
   */
  public record Column(
      FieldPath path, boolean isMapKey, String type, OptionalLong nulls, long bytes) {}

  /** Makes immutable copies of the lists. */
  public ParquetFileInfo {
    codecs = List.copyOf(codecs);
    columns = List.copyOf(columns);
  }
}
