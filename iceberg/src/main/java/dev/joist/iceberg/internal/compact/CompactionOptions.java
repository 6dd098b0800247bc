package dev.joist.iceberg.internal.compact;

import dev.joist.converter.parquet.FileOptions;
import dev.joist.iceberg.internal.schema.WriteProperties;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/**
 * How a table is compacted.
 *
 * @param isThorough true to bring all files to the target size and leave no deletes. False to do
 *     only as much as {@link SmallFiles} asks for, which is what a load does.
 * @param files the codec, and the sizes of row groups and files
 * @param sortedBy the top-level string column by which each file is sorted, if merged files must
 *     stay sorted. Without one, the rows of merged files follow each other.
 * @param mostBytes how many bytes may be rewritten. The files of a partition that would exceed this
 *     are left as they are.
 */
public record CompactionOptions(
    boolean isThorough, FileOptions files, Optional<String> sortedBy, long mostBytes) {
  /**
   * A file ends between row groups. With this many of them in a file of the target size, a merged
   * file cannot end so early that it counts as small again.
   */
  private static final int ROW_GROUPS_PER_FILE = 8;

  /** Returns the options that follow from a table's {@code write.*} properties. */
  public static CompactionOptions of(TableMetadata table, boolean isThorough) {
    FileOptions usual =
        WriteProperties.apply(
            table.properties(), FileOptions.of(CompressionCodec.SNAPPY), /* choseCodec= */ false);
    long rowGroupBytes = Math.min(usual.rowGroupBytes(), usual.fileBytes() / ROW_GROUPS_PER_FILE);
    return new CompactionOptions(
        isThorough,
        new FileOptions(usual.codec(), rowGroupBytes, usual.fileBytes()),
        Optional.empty(),
        Long.MAX_VALUE);
  }

  public CompactionOptions rewritingAtMost(long bytes) {
    return new CompactionOptions(isThorough, files, sortedBy, bytes);
  }
}
