package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.byDuckDb;
import static dev.joist.converter.ForeignFiles.lines;
import static dev.joist.converter.HandMadeFile.leaf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how {@link ParquetFiles} finds files, limits rows and sums up footers. */
class ParquetFilesTest {
  @TempDir Path directory;

  @Test
  void aDirectoryGivesItsFilesInOrderWithTheirHiveFields() throws IOException {
    save("shop=north%2Feast/year=2026/b.parquet", "SELECT 3 AS id");
    save("shop=north%2Feast/year=2026/000000_0", "SELECT 2 AS id");
    save("shop=__HIVE_DEFAULT_PARTITION__/a.parquet", "SELECT 1 AS id");
    save("shop=south/a.parquet", "SELECT 4 AS id, 7 AS shop");
    Files.writeString(directory.resolve("_SUCCESS"), "");

    assertEquals(
        lines(
            "{'id':1}",
            "{'id':2,'shop':'north/east','year':'2026'}",
            "{'id':3,'shop':'north/east','year':'2026'}",
            "{'id':4,'shop':7}"),
        printed(ParquetFiles.of(directory)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 10_000, 10_001, 20_000})
  void aLimitStopsBeforeTheNextFileIsOpened(int limit) throws IOException {
    save("a.parquet", "FROM range(10000) t(i)");
    save("b.parquet", "FROM range(10000, 20000) t(i)");
    Files.writeString(directory.resolve("c.parquet"), "damaged");

    assertEquals(
        lines(IntStream.range(0, limit).mapToObj(i -> "{'i':" + i + "}").toArray(String[]::new)),
        printed(ParquetFiles.of(directory).limit(limit)));
  }

  @Test
  void theDeepestMapsThatConvertWritesArePrinted() {
    String record = "{\"a\":".repeat(64) + 1 + "}".repeat(64) + "\n";
    Validator.Builder validator = Validator.builder();
    for (int depth = 0; depth < 63; depth++) {
      validator.type(FieldPath.parse("a" + ".*".repeat(depth)), "map");
    }
    Path file = directory.resolve("a.parquet");
    Converter.builder()
        .validator(validator.build())
        .build()
        .convert(Samples.json(record), file)
        .orThrow();

    assertEquals(record, printed(ParquetFiles.of(file)));
  }

  @Test
  void aStreamIsReadLikeAFile() {
    assertEquals(
        lines("{'v':1}"),
        printed(
            ParquetFiles.of(
                Input.builder().stream("<in>", new ByteArrayInputStream(byDuckDb("SELECT 1 AS v")))
                    .build())));
  }

  @Test
  void inspectSumsUpEachColumnOverTheRowGroups() throws IOException, SQLException {
    Path file =
        save(
            "a.parquet",
            "SELECT nullif(i % 2, 0)::INT AS n, [{'p': 1.5}] AS l, MAP {'k': true} AS m FROM range(4096) t(i)",
            "ROW_GROUP_SIZE 2048",
            "COMPRESSION zstd");

    ParquetFileInfo info = ParquetFiles.of(file).inspect().get(0);

    assertEquals(
        List.of(4_096L, 2, List.of("zstd"), Files.size(file)),
        List.of(info.rows(), info.rowGroups(), info.codecs(), info.bytes()));
    assertEquals(
        List.of(
            "n int32 2048 false",
            "l[].p decimal(2,1) 0 false",
            "m string 0 true",
            "m.* boolean 0 false"),
        info.columns().stream()
            .map(
                column ->
                    column.path()
                        + " "
                        + column.type()
                        + " "
                        + column.nulls().orElseThrow()
                        + " "
                        + column.isMapKey())
            .toList());
    assertEquals(
        DuckDb.text(
            "SELECT sum(total_compressed_size) FROM parquet_metadata(FILE) GROUP BY column_id ORDER BY column_id",
            file),
        info.columns().stream()
            .map(column -> Long.toString(column.bytes()))
            .collect(joining("; ")));
  }

  @Test
  void inspectTakesANegativeCountOfNullsForUnknown() {
    byte[] file =
        new HandMadeFile(leaf("v", Type.INT32, FieldRepetitionType.REQUIRED))
            .finish(
                0,
                footer ->
                    footer
                        .getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(0)
                        .getMeta_data()
                        .setStatistics(
                            new org.apache.parquet.format.Statistics().setNull_count(-1)));

    assertEquals(
        OptionalLong.empty(),
        ParquetFiles.of(Input.of(file)).inspect().get(0).columns().get(0).nulls());
  }

  private Path save(String name, String query, String... options) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.write(directory.resolve(name), byDuckDb(query, options));
  }

  private static String printed(ParquetFiles files) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long rows = files.cat(out);
    assertEquals(out.toString(UTF_8).lines().count(), rows);
    return out.toString(UTF_8);
  }
}
