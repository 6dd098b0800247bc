package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.cat;
import static dev.joist.converter.HandMadeFile.hex;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.FieldSpec;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.json.BatchPrinter;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the writer's statistics and page indexes for the types that only compaction writes. */
class ForeignStatisticsTest {
  private static final LeafType FLOAT = LeafType.of(Logical.FLOATING_POINT, Physical.FLOAT);
  private static final LeafType BINARY = LeafType.of(Logical.BINARY, Physical.BYTE_ARRAY);

  private Path file;

  @BeforeEach
  void chooseFile(@TempDir Path directory) {
    file = directory.resolve("out.parquet");
  }

  static Stream<LeafType> types() {
    return Stream.of(
        LeafType.of(Logical.INTEGER, Physical.INT32),
        FLOAT,
        BINARY,
        LeafType.of(Logical.UUID, Physical.fixed(16)),
        LeafType.of(Logical.BINARY, Physical.fixed(3)),
        LeafType.of(Logical.BINARY, Physical.fixed(20)),
        LeafType.time(Logical.TIME_OF_DAY, LeafType.MICROS));
  }

  @ParameterizedTest
  @MethodSource("types")
  void theBoundsOfEachPageAreTrue(LeafType type) throws IOException {
    Random random = new Random(1);
    // Few distinct values go into a dictionary, and many do not.
    for (int distinct : List.of(5, 45_000)) {
      List<byte[]> choices = Stream.generate(() -> anyValue(type, random)).limit(distinct).toList();

      write(
          type,
          IntStream.range(0, 45_000)
              .mapToObj(i -> i % 9 == 0 ? null : choices.get(i % distinct))
              .toList());

      ParquetJava.assertMetadataIsTrue(file);
      assertTrue(columnIndex().getNullPages().size() > 1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0x7FC00000, 0xFFC00000})
  void aFloatColumnWithNanHasNoBounds(int nan) throws IOException, SQLException {
    write(FLOAT, List.of(bytesOf(1f), bytesOf(Float.intBitsToFloat(nan)), bytesOf(-1f)));

    assertEquals(
        "null null 0",
        DuckDb.text(
            "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata(FILE)",
            file));
    assertNull(columnIndex());
  }

  @ParameterizedTest
  @ValueSource(floats = {0f, -0f})
  void thePageBoundsOfEitherFloatZeroIncludeBothZeros(float zero) throws IOException {
    write(FLOAT, List.of(bytesOf(zero)));

    assertArrayEquals(bytesOf(-0f), columnIndex().getMinValues().get(0).array());
    assertArrayEquals(bytesOf(0f), columnIndex().getMaxValues().get(0).array());
    ParquetJava.assertMetadataIsTrue(file);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void longBinaryValuesHaveExactStatisticsButNoShortenedPageBounds(int width) throws IOException {
    LeafType type = width == 0 ? BINARY : LeafType.of(Logical.BINARY, Physical.fixed(width));

    write(type, List.of(hex("61".repeat(100)), hex("61".repeat(99) + "FF")));

    ParquetJava.assertMetadataIsTrue(file);
    assertNull(columnIndex());
  }

  private static byte[] anyValue(LeafType type, Random random) {
    if (type.equals(FLOAT)) {
      return bytesOf((float) random.nextGaussian());
    }
    if (type.is(Logical.TIME_OF_DAY)) {
      return ByteBuffer.allocate(Long.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putLong(random.nextLong(86_400_000_000L))
          .array();
    }
    byte[] bytes = new byte[type.equals(BINARY) ? random.nextInt(30) : type.physical().width()];
    random.nextBytes(bytes);
    if (bytes.length > 16) {
      // Values that differ only at their ends show whether all their bytes are compared.
      Arrays.fill(bytes, 0, 16, (byte) 0x80);
    }
    return bytes;
  }

  private static byte[] bytesOf(float value) {
    return ByteBuffer.allocate(Float.BYTES).order(ByteOrder.LITTLE_ENDIAN).putFloat(value).array();
  }

  /** Writes one column, and checks that its values print the same from the file as before. */
  private void write(LeafType type, List<byte[]> values) throws IOException {
    Node schema = Node.of(List.of(FieldSpec.leaf("v", type)));
    ByteSink before = new ByteSink();
    try (Workers workers = new Workers(1);
        OutputStream out = Files.newOutputStream(file)) {
      ParquetWriter writer =
          new ParquetWriter(out, new Encoders(workers, FileOptions.of(Codec.NONE.ofParquet())));
      for (int first = 0; first < values.size(); first += 5_000) {
        Batch batch = new Batch(schema);
        for (byte[] value : values.subList(first, Math.min(values.size(), first + 5_000))) {
          batch.addRows(1);
          if (value != null) {
            type.physical().writeBytes(value, batch.addValue(schema.child("v")));
          }
        }
        new BatchPrinter(batch, batch.rows()).printMore(before);
        writer.add(Rows.of(batch, () -> {}), schema);
      }
      writer.finish(schema);
    }
    assertEquals(before.toString(), cat(Files.readAllBytes(file)));
  }

  private ColumnIndex columnIndex() throws IOException {
    try (ParquetFileReader reader = ParquetJava.open(file)) {
      return reader.readColumnIndex(reader.getRowGroups().get(0).getColumns().get(0));
    }
  }
}
