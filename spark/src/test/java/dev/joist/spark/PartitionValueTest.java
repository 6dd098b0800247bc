package dev.joist.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.converter.layout.Partition;
import dev.joist.core.text.Quoting;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks that every string that passes Joist's {@code partition-value} rule is read back from a
 * Hive partition directory as a string, by both Spark and DuckDB.
 */
class PartitionValueTest {
  /**
   * The number of values that one read tests. Each value is one directory level in the path of the
   * same file.
   */
  private static final int LEVELS = 80;

  private static final List<String> NUMBERS =
      List.of(
          "0", "1", "7", "00", "01", "09", "12", "13", "24", "28", "31", "59", "60", "007", "123",
          "2026", "0001", "12345", "٣", "1_0", "", "1.5", ".5", "5.");

  private static final List<String> JOINTS =
      List.of(
          "-", "-", "-", "/", "\\", " ", ":", ":", ".", "T", "t", "_", ",", "+", "e", "E", "e-",
          "  ", "\t", "");

  private static final List<String> ENDS =
      List.of(
          " ",
          "\t",
          "\n",
          "+",
          "-",
          "Z",
          "z",
          " UTC",
          " Europe/Oslo",
          "+01",
          "-01:00",
          " (BC)",
          " (bc)",
          "d",
          "F",
          "L",
          "x",
          "0x",
          "0X",
          "0b",
          "e",
          ".",
          "T",
          " AM",
          "ff",
          "p1",
          "inf",
          "INF",
          "Infinity",
          "infinity",
          "NaN",
          "nan",
          "epoch",
          "Epoch",
          "null",
          "NULL",
          "true",
          "now",
          "today");

  /** Strings that Spark or DuckDB read as another type, and that the generator rarely makes. */
  private static final List<String> RARE = List.of("7-8-9", "+0112345-09-12", "2026-03-01");

  @TempDir Path directory;

  @Test
  void sparkAndDuckDbReadEveryAcceptedPartitionStringAsAString() throws IOException, SQLException {
    Path file = directory.resolve("rows.parquet");
    Converter.strict().convert(Samples.json("{\"i\":1}"), file).orThrow();
    Random random = new Random(Long.getLong("joist.seed", 19));
    List<String> values =
        Stream.concat(RARE.stream(), Stream.generate(() -> value(random)))
            .distinct()
            .filter(PartitionValueTest::passes)
            .limit(Integer.getInteger("joist.values", 4_000))
            .toList();

    List<String> misread = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (int from = 0; from + LEVELS <= values.size(); from += LEVELS) {
        List<String> some = values.subList(from, from + LEVELS);
        Path top = dataSet("set" + from, some, file);
        misread.addAll(misreadBySpark(top, some));
        misread.addAll(misreadByDuckDb(duckDb, top, some));
      }
    }

    assertEquals(List.of(), misread);
  }

  /** Returns a random string that resembles a number, a date or a time. */
  private static String value(Random random) {
    StringBuilder text = new StringBuilder(random.nextInt(6) == 0 ? pick(ENDS, random) : "");
    String joint = pick(JOINTS, random);
    int parts = random.nextInt(8);
    for (int part = 0; part < parts; part++) {
      String usual =
          part < 3 ? joint : part == 3 ? pick(List.of(" ", "T"), random) : part < 6 ? ":" : ".";
      text.append(part == 0 ? "" : random.nextInt(8) == 0 ? pick(JOINTS, random) : usual);
      text.append(pick(random.nextBoolean() ? NUMBERS.subList(1, 7) : NUMBERS, random));
    }
    return text + (parts == 0 || random.nextInt(3) == 0 ? pick(ENDS, random) : "");
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static boolean passes(String value) {
    return Converter.builder()
        .validator(Validator.builder().dates(false).threads(1).build())
        .partitionBy("k")
        .build()
        .validate(Samples.json("{\"i\":1,\"k\":" + Quoting.json(value) + "}"))
        .ok();
  }

  private Path dataSet(String name, List<String> values, Path file) throws IOException {
    Path leaf = directory.resolve(name);
    for (int level = 0; level < values.size(); level++) {
      leaf = leaf.resolve(Partition.parse("k" + level).directory(values.get(level)));
    }
    Files.copy(file, Files.createDirectories(leaf).resolve("rows.parquet"));
    return directory.resolve(name);
  }

  private static List<String> misreadBySpark(Path top, List<String> values) {
    StructType schema =
        LocalSpark.SESSION.read().schema("i bigint").parquet(top.toString()).schema();
    return IntStream.range(0, values.size())
        .filter(level -> !schema.apply("k" + level).dataType().equals(DataTypes.StringType))
        .mapToObj(level -> "Spark: " + Quoting.json(values.get(level)))
        .toList();
  }

  private static List<String> misreadByDuckDb(Connection duckDb, Path top, List<String> values)
      throws SQLException {
    List<String> misread = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet row =
            statement.executeQuery(
                "FROM read_parquet('" + top + "/**/*.parquet', hive_partitioning = true)")) {
      assertTrue(row.next());
      for (int level = 0; level < values.size(); level++) {
        int column = row.findColumn("k" + level);
        if (!row.getMetaData().getColumnTypeName(column).equals("VARCHAR")
            || !values.get(level).equals(row.getString(column))) {
          misread.add("DuckDB: " + Quoting.json(values.get(level)));
        }
      }
    }
    return misread;
  }
}
