package dev.joist.iceberg.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.column.Physical;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.shaded.org.apache.parquet.format.Statistics;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;

/**
 * Builds Iceberg's {@link DataFile} for a Parquet file, with its partition values and the column
 * metrics that the table is configured to keep.
 */
public record DataFileFactory(PartitionSpec spec, MetricsConfig config, Node.Fields fields)
    implements Serializable {
  public DataFile describe(String location, StructLike partition, FileSummary file) {
    DataFiles.Builder described =
        DataFiles.builder(spec)
            .withPath(location)
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.bytes())
            .withSplitOffsets(file.splitOffsets())
            .withMetrics(metrics(file));
    return (spec.isPartitioned() ? described.withPartition(partition) : described).build();
  }

  private Metrics metrics(FileSummary file) {
    Metrics metrics =
        new Metrics(
            file.rows(),
            null,
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>());
    file.statistics()
        .forEach(
            (column, groups) -> {
              int id = requireNonNull(fields.ids().get(PathStep.names(column.path())));
              // Columns inside a list or a map get no metrics, since no reader filters on them. Nor
              // do the columns of row lineage, which are not in the schema.
              if (column.maxRepetition() == 0
                  && spec.schema().findField(id) != null
                  && !config.columnMode(id).equals(MetricsModes.None.get())) {
                add(id, column.physical(), groups, file, metrics);
              }
            });
    return metrics;
  }

  private void add(
      int id, Physical physical, List<Statistics> groups, FileSummary file, Metrics metrics) {
    metrics.valueCounts().put(id, file.rows());
    metrics.nullValueCounts().put(id, groups.stream().mapToLong(Statistics::getNull_count).sum());
    List<Statistics> withValues =
        IntStream.range(0, groups.size())
            .filter(group -> groups.get(group).getNull_count() < file.groupRows().get(group))
            .mapToObj(groups::get)
            .toList();
    // A row group has no bounds if a value is very long, or NaN.
    if (!withValues.stream().allMatch(Statistics::isSetMin_value)) {
      return;
    }
    Type.PrimitiveType type = spec.schema().findType(id).asPrimitiveType();
    if (type.typeId() == Type.TypeID.DOUBLE || type.typeId() == Type.TypeID.FLOAT) {
      metrics.nanValueCounts().put(id, 0L);
    }
    MetricsModes.MetricsMode mode = config.columnMode(id);
    if (withValues.isEmpty()
        || mode.equals(MetricsModes.Counts.get())
        || !canBound(type, withValues)) {
      return;
    }
    Comparator<Object> order = Comparators.forType(type);
    Object least =
        withValues.stream()
            .map(group -> value(type, physical, group.getMin_value()))
            .min(order)
            .orElseThrow();
    Object greatest =
        withValues.stream()
            .map(group -> value(type, physical, group.getMax_value()))
            .max(order)
            .orElseThrow();
    if (type.typeId() == Type.TypeID.STRING && mode instanceof MetricsModes.Truncate truncate) {
      least = UnicodeUtil.truncateStringMin(least.toString(), truncate.length());
      greatest = UnicodeUtil.truncateStringMax(greatest.toString(), truncate.length());
    }
    if (type.typeId() == Type.TypeID.BINARY && mode instanceof MetricsModes.Truncate truncate) {
      least = BinaryUtil.truncateBinaryMin((ByteBuffer) least, truncate.length());
      greatest = BinaryUtil.truncateBinaryMax((ByteBuffer) greatest, truncate.length());
    }
    metrics.lowerBounds().put(id, Conversions.toByteBuffer(type, least));
    if (greatest != null) {
      metrics.upperBounds().put(id, Conversions.toByteBuffer(type, greatest));
    }
  }

  /**
   * Returns false for bounds that would mislead a reader. Engines disagree on the order of UUIDs,
   * and another engine may have stored a string that is not UTF-8.
   */
  private static boolean canBound(Type type, List<Statistics> groups) {
    return type.typeId() == Type.TypeID.STRING
        ? groups.stream()
            .flatMap(group -> Stream.of(group.getMin_value(), group.getMax_value()))
            .allMatch(text -> Arrays.equals(text, new String(text, UTF_8).getBytes(UTF_8)))
        : type.typeId() != Type.TypeID.UUID;
  }

  /**
   * Decodes a minimum or maximum from Parquet's statistics. Iceberg's single-value serialization is
   * the same as Parquet's, except for a decimal that is stored as INT32 or INT64.
   */
  private static Object value(Type type, Physical physical, byte[] bytes) {
    if (type instanceof Types.DecimalType decimal && !physical.isByteString()) {
      ByteBuffer digits = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      return BigDecimal.valueOf(
          bytes.length == Integer.BYTES ? digits.getInt() : digits.getLong(), decimal.scale());
    }
    return Conversions.fromByteBuffer(type, ByteBuffer.wrap(bytes));
  }
}
