package dev.joist.converter;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.testing.RandomData;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.BoundaryOrder;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/**
 * Reads Joist's output with parquet-java, as an independent check that also verifies every checksum
 * and statistic.
 */
final class ParquetJava {
  private static final HadoopParquetConfiguration CONFIGURATION =
      new HadoopParquetConfiguration(false);

  private ParquetJava() {}

  /**
   * Checks that a file holds exactly these records of {@link RandomData}, and that its metadata is
   * true to them.
   */
  static void assertHolds(List<Map<String, Object>> records, Path file) throws IOException {
    List<Group> rows = new ArrayList<>();
    try (ParquetFileReader reader = open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (PageReadStore pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        RecordReader<Group> group =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long row = 0; row < pages.getRowCount(); row++) {
          rows.add(group.read());
        }
      }
    }
    assertEquals(records.size(), rows.size());
    for (int i = 0; i < rows.size(); i++) {
      assertSameGroup(records.get(i), rows.get(i));
    }
    assertMetadataIsTrue(file);
  }

  /** Returns the most data pages that a column chunk has. */
  static int mostPages(Path file) throws IOException {
    try (ParquetFileReader reader = open(file)) {
      return reader.getRowGroups().stream()
          .flatMap(group -> group.getColumns().stream())
          .mapToInt(
              chunk ->
                  chunk.getEncodingStats().getDataEncodings().stream()
                      .mapToInt(chunk.getEncodingStats()::getNumDataPagesEncodedAs)
                      .sum())
          .max()
          .orElse(0);
    }
  }

  static ParquetFileReader open(Path file) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(CONFIGURATION).usePageChecksumVerification().build());
  }

  /** Returns how many rows the page index leaves to be read, for one value of a column. */
  static long rowsToRead(Path file, String column, long value) throws IOException {
    ParquetReadOptions options =
        ParquetReadOptions.builder(CONFIGURATION)
            .withRecordFilter(FilterCompat.get(FilterApi.eq(FilterApi.longColumn(column), value)))
            .build();
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      return reader.getFilteredRecordCount();
    }
  }

  /** Returns the name and id of each field down to the first column. */
  static String fieldIds(Path file) throws IOException {
    try (ParquetFileReader reader = open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      String[] path = schema.getPaths().get(0);
      return IntStream.range(0, path.length)
          .mapToObj(
              last -> path[last] + " " + schema.getType(Arrays.copyOf(path, last + 1)).getId())
          .collect(joining("; "));
    }
  }

  private static void assertBounds(
      Statistics<?> seen, ColumnIndex index, int page, PrimitiveType type) {
    assertEquals(seen.getNumNulls(), index.getNullCounts().get(page));
    assertEquals(!seen.hasNonNullValue(), index.getNullPages().get(page));
    if (!seen.hasNonNullValue()) {
      return;
    }
    Statistics<?> given = statistics(index, page, type);
    if (Math.max(seen.getMinBytes().length, seen.getMaxBytes().length) <= 64) {
      assertEquals(bounds(seen), bounds(given));
    }
    assertTrue(compare(given, seen)[0] <= 0 && compare(given, seen)[1] >= 0);
    for (int earlier = 0;
        earlier < page && index.getBoundaryOrder() != BoundaryOrder.UNORDERED;
        earlier++) {
      for (int order :
          index.getNullPages().get(earlier)
              ? new int[0]
              : compare(statistics(index, earlier, type), given)) {
        assertTrue(index.getBoundaryOrder() == BoundaryOrder.ASCENDING ? order <= 0 : order >= 0);
      }
    }
  }

  private static Statistics<?> statistics(ColumnIndex index, int page, PrimitiveType type) {
    return Statistics.getBuilderForReading(type)
        .withMin(index.getMinValues().get(page).array())
        .withMax(index.getMaxValues().get(page).array())
        .build();
  }

  /** Compares the least values, and the greatest. */
  @SuppressWarnings("unchecked") // Both statistics are of the same column.
  private static <T extends Comparable<T>> int[] compare(
      Statistics<T> first, Statistics<?> second) {
    return new int[] {
      first.compareMinToValue((T) second.genericGetMin()),
      first.compareMaxToValue((T) second.genericGetMax())
    };
  }

  static void assertMetadataIsTrue(Path file) throws IOException {
    try (ParquetFileReader reader = open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (BlockMetaData group : reader.getRowGroups()) {
        ColumnReadStoreImpl columns =
            new ColumnReadStoreImpl(
                reader.readNextRowGroup(),
                new GroupRecordConverter(schema).getRootConverter(),
                schema,
                reader.getFileMetaData().getCreatedBy());
        for (ColumnChunkMetaData chunk : group.getColumns()) {
          ColumnReader values =
              columns.getColumnReader(schema.getColumnDescription(chunk.getPath().toArray()));
          Statistics<?> whole = Statistics.createStats(chunk.getPrimitiveType());
          OffsetIndex offsets = reader.readOffsetIndex(chunk);
          ColumnIndex index = reader.readColumnIndex(chunk);
          assertEquals(chunk.getFirstDataPageOffset(), offsets.getOffset(0));
          long entries = 0;
          long rows = 0;
          long end = offsets.getOffset(0);
          for (int page = 0; page < offsets.getPageCount(); page++) {
            assertEquals(
                List.of(end, rows),
                List.of(offsets.getOffset(page), offsets.getFirstRowIndex(page)));
            end += offsets.getCompressedPageSize(page);
            Statistics<?> seen = Statistics.createStats(chunk.getPrimitiveType());
            for (;
                entries < chunk.getValueCount()
                    && (values.getCurrentRepetitionLevel() > 0
                        || rows <= offsets.getLastRowIndex(page, group.getRowCount()));
                entries++) {
              rows += values.getCurrentRepetitionLevel() == 0 ? 1 : 0;
              add(values, seen);
            }
            if (index != null) {
              assertBounds(seen, index, page, chunk.getPrimitiveType());
            }
            whole.mergeStatistics(seen);
          }
          assertEquals(chunk.getStartingPos() + chunk.getTotalSize(), end);
          assertEquals(whole.getNumNulls(), chunk.getStatistics().getNumNulls());
          assertEquals(whole.hasNonNullValue(), chunk.getStatistics().hasNonNullValue());
          assertEquals(bounds(whole), bounds(chunk.getStatistics()), chunk.getPath().toString());
        }
      }
    }
  }

  /** The format wants a bound of zero written as -0.0 below and 0.0 above. */
  private static String bounds(Statistics<?> statistics) {
    return (statistics.minAsString() + " " + statistics.maxAsString() + " ")
        .replace("-0.0 ", "0.0 ");
  }

  private static void add(ColumnReader values, Statistics<?> statistics) {
    if (values.getCurrentDefinitionLevel() < values.getDescriptor().getMaxDefinitionLevel()) {
      statistics.incrementNumNulls();
    } else {
      switch (values.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> statistics.updateStats(values.getBoolean());
        case INT32 -> statistics.updateStats(values.getInteger());
        case INT64 -> statistics.updateStats(values.getLong());
        case FLOAT -> statistics.updateStats(values.getFloat());
        case DOUBLE -> statistics.updateStats(values.getDouble());
        default -> statistics.updateStats(values.getBinary());
      }
    }
    values.consume();
  }

  private static void assertSameGroup(Map<?, ?> sent, Group read) {
    sent.keySet().forEach(key -> assertTrue(read.getType().containsField((String) key)));
    read.getType()
        .getFields()
        .forEach(field -> assertSame(sent.get(field.getName()), read, field.getName()));
  }

  private static void assertSame(Object sent, Group parent, String name) {
    assertEquals(sent == null ? 0 : 1, parent.getFieldRepetitionCount(name));
    LogicalTypeAnnotation annotation = parent.getType().getType(name).getLogicalTypeAnnotation();
    if (sent == null) {
      return;
    }
    if (parent.getType().getType(name).isPrimitive()) {
      assertSameLeaf(sent, parent, name, annotation);
    } else if (annotation == null) {
      assertSameGroup((Map<?, ?>) sent, parent.getGroup(name, 0));
    } else {
      Group entries = parent.getGroup(name, 0);
      int index = 0;
      for (Object entry : sent instanceof Map<?, ?> map ? map.entrySet() : (List<?>) sent) {
        if (sent instanceof Map && entry instanceof Map.Entry<?, ?> pair) {
          assertSameGroup(pairOf(pair), entries.getGroup("key_value", index++));
        } else {
          assertSame(entry, entries.getGroup("list", index++), "element");
        }
      }
      assertEquals(index, entries.getFieldRepetitionCount(0));
    }
  }

  private static Map<String, Object> pairOf(Map.Entry<?, ?> entry) {
    Map<String, Object> pair = new HashMap<>();
    pair.put("key", entry.getKey());
    pair.put("value", entry.getValue());
    return pair;
  }

  private static void assertSameLeaf(
      Object sent, Group parent, String name, LogicalTypeAnnotation annotation) {
    if (annotation instanceof LogicalTypeAnnotation.JsonLogicalTypeAnnotation) {
      assertEquals(sent, RandomData.parse(parent.getString(name, 0)).get(0));
    } else if (annotation instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      assertEquals(sent, LocalDate.ofEpochDay(parent.getInteger(name, 0)).toString());
    } else if (annotation instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
      String text = sent.toString().replace(' ', 'T') + (time.isAdjustedToUTC() ? "" : "Z");
      assertEquals(
          OffsetDateTime.parse(text).toInstant(),
          Instant.EPOCH.plus(Duration.of(parent.getLong(name, 0), ChronoUnit.MICROS)));
    } else if (annotation instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      BigDecimal read =
          new BigDecimal(new BigInteger(parent.getBinary(name, 0).getBytes()), decimal.getScale());
      assertEquals(0, read.compareTo(new BigDecimal(((RandomData.Literal) sent).text())));
    } else if (sent instanceof RandomData.Literal number) {
      boolean whole =
          parent.getType().getType(name).asPrimitiveType().getPrimitiveTypeName()
              == PrimitiveType.PrimitiveTypeName.INT64;
      String expected =
          whole
              ? new BigDecimal(number.text()).toBigIntegerExact().toString()
              : Double.toString(number.text().equals("-0") ? 0 : Double.parseDouble(number.text()));
      assertEquals(expected, parent.getValueToString(parent.getType().getFieldIndex(name), 0));
    } else {
      assertEquals(
          sent,
          sent instanceof Boolean
              ? (Object) parent.getBoolean(name, 0)
              : parent.getString(name, 0));
    }
  }
}
