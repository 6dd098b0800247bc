package dev.joist.interop;

import static dev.joist.inference.testing.Samples.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.testing.RandomData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks Joist's {@code drill} validation profile, and the Parquet that Joist writes, against an
 * embedded Apache Drill.
 */
class DrillIT {
  private static final List<String> KEYS =
      List.of(
          "a", "b", "id", "a.b", "c`d", "e[0]", "é 🙂", "*", "dir0", "filename", "$date", "q\"");
  private static final List<List<Object>> SCALARS =
      List.of(
          List.of(true, false),
          List.of("", "text", "2026-03-01", "naïve 🙂", "\0\n\"", "007"),
          numbers("0", "-7", "9007199254740993", "9223372036854775807", "-9223372036854775808"),
          numbers("0.1", "-0.0", "2.0", "1E5", "5e-324", "-65.613616999999977"));

  private static Connection drill;

  @TempDir Path directory;

  @BeforeAll
  static void startDrill() throws SQLException {
    drill = DriverManager.getConnection("jdbc:drill:zk=local");
  }

  @AfterAll
  static void stopDrill() throws SQLException {
    drill.close();
  }

  @Test
  void whatPassesTheProfileReadsBackUnchangedAsJsonAndAsParquet() throws Exception {
    int passed = 0;
    for (int seed = 0; seed < 40; seed++) {
      RandomData data = new RandomData(seed * 0x9E3779B9L);
      List<Map<String, Object>> records =
          Stream.generate(object(data, 0)).limit(seed % 10 == 0 ? 9_000 : 60).toList();
      Path json = Files.writeString(directory.resolve(seed + ".json"), data.write(records));
      Path parquet = directory.resolve(seed + ".parquet");
      if (joist(
              "convert",
              json.toString(),
              "-o",
              parquet.toString(),
              "--profile",
              "drill",
              "--no-dates")
          .isEmpty()) {
        assertEquals(plain(records), plain(rows(json)), "JSON of seed " + seed);
        assertEquals(plain(records), plain(rows(parquet)), "Parquet of seed " + seed);
        passed++;
      }
    }
    assertTrue(passed >= 30, passed + " passed");
  }

  @Test
  void drillReadsDatesTimesAndDecimalsFromParquet() throws Exception {
    Path json =
        Files.writeString(
            directory.resolve("in.json"),
            "{\"d\":\"2026-03-01\",\"t\":\"2026-03-01T10:00:00.25Z\",\"n\":99999999999999.99}");
    joist("convert", json.toString(), "-o", directory.resolve("out.parquet").toString());
    assertEquals(
        "[{d=2026-03-01, t=2026-03-01 10:00:00.25, n=99999999999999.99}]",
        rows(directory.resolve("out.parquet")).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          union         | {"a":1}{"a":"x"}          | fails
          mixed-number  | {"a":1}{"a":1.5}          | [{a=1}, {a=2}]
          number-range  | {"a":99999999999999.99}   | [{a=9.999999999999998E13}]
          null-element  | {"a":[1,null,2]}          | [{a=[1,0,2]}]
          nested-list   | {"a":[[1],[2,3]]}         | [{a=[[1],[2,3]]}]
          null-value    | {"a":null}{"a":"x"}       | [{a=null}, {a=x}]
          untyped-field | {"a":null}                | [{a=null}]
          duplicate-key | {"a":1,"a":2}             | [{a=2}]
          key-name      | {"a":1}{"A":2}            | [{a=1}, {a=2}]
          key-name      | {"":1," b":2}             | [{b=2}]
          file-layout   | [{"a":1}][{"a":2}]        | [{a=1}]
          """)
  void theDrillProfileRefusesEachDocumentedCaseAndDrillReadsItAsDocumented(
      String rule, String text, String inDrill) throws Exception {
    Path json = Files.writeString(directory.resolve("in.json"), text);
    assertTrue(joist("validate", json.toString(), "--profile", "drill").contains("[" + rule + "]"));
    if (inDrill.equals("fails")) {
      assertThrows(SQLException.class, () -> rows(json));
    } else {
      assertEquals(inDrill, rows(json).toString());
    }
  }

  @Test
  void aLateFieldOrAnotherFileChangesDrillsSchemaInMidQuery() throws Exception {
    Path late =
        Files.writeString(
            directory.resolve("late.json"), numbered(5_000, "{\"a\":#}") + "{\"a\":0,\"b\":\"x\"}");
    Path files = Files.createDirectory(directory.resolve("files"));
    Files.writeString(files.resolve("1.json"), "{\"a\":1}");
    Files.writeString(files.resolve("2.json"), "{\"b\":1}");
    for (Path input : List.of(late, files)) {
      assertTrue(
          joist("validate", input.toString(), "--profile", "drill")
              .contains(input.equals(late) ? "[late-type]" : "[file-schema]"));
      assertEquals(2, rows(input).stream().map(Map::keySet).distinct().count());
    }
  }

  private static Supplier<Map<String, Object>> object(RandomData data, int depth) {
    Map<String, Supplier<?>> fields = new LinkedHashMap<>();
    for (int count = 1 + data.random().nextInt(4); count > 0; count--) {
      List<Object> scalars = data.pick(SCALARS);
      Supplier<?> one =
          depth < 2 && data.random().nextInt(3) == 0
              ? object(data, depth + 1)
              : () -> data.pick(scalars);
      fields.put(
          data.pick(KEYS),
          data.random().nextInt(3) == 0
              ? () -> Stream.generate(one).limit(data.random().nextInt(4)).toList()
              : one);
    }
    return () -> {
      Map<String, Object> object = new LinkedHashMap<>();
      fields.forEach(
          (key, value) -> object.put(key, data.random().nextInt(5) == 0 ? null : value.get()));
      object.values().removeIf(Objects::isNull);
      return object;
    };
  }

  /**
   * Normalizes a value to plain Java types for comparison. It drops object members that are null or
   * empty, because Drill cannot tell those from absent members.
   */
  private static Object plain(Object value) {
    if (value instanceof Map<?, ?> object) {
      Map<String, Object> plain = new TreeMap<>();
      object.forEach(
          (key, member) -> plain.put(key.toString(), member == null ? Map.of() : plain(member)));
      plain.values().removeIf(member -> member.equals(Map.of()) || member.equals(List.of()));
      return plain;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(DrillIT::plain).toList();
    }
    if (value instanceof RandomData.Literal number) {
      return number.text().matches("-?\\d+")
          ? (Object) Long.valueOf(number.text())
          : (Object) Double.valueOf(number.text());
    }
    return value instanceof Number || value instanceof Boolean ? value : value.toString();
  }

  private static List<Map<String, Object>> rows(Path file) throws SQLException {
    List<Map<String, Object>> rows = new ArrayList<>();
    try (Statement statement = drill.createStatement();
        ResultSet results = statement.executeQuery("SELECT * FROM dfs.`" + file + "`")) {
      while (results.next()) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.put(results.getMetaData().getColumnLabel(i), results.getObject(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /**
   * Runs the joist command. Returns an empty string if the data passed, and otherwise what the
   * command printed.
   */
  private static String joist(String... words) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Stream.concat(Stream.of("../joist"), Stream.of(words)).toList())
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertNotEquals(2, process.waitFor(), printed);
    return process.exitValue() == 0 ? "" : printed;
  }

  private static List<Object> numbers(String... literals) {
    return Stream.of(literals).<Object>map(RandomData.Literal::new).toList();
  }
}
