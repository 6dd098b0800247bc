package dev.joist.converter;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrangementTest {
  private static final String DATA_SET =
      "read_parquet(FILE || '/**/*.parquet', hive_partitioning = true)";

  @TempDir Path directory;

  @Test
  void duckDbReadsPartitionsBackWithTheirValues() throws SQLException {
    String text =
        """
        {"n":1,"k":"a/b=c%","at":"2026-03-01T23:30:00Z"}
        {"n":2,"k":"../up","at":"1969-12-31T05:00:00Z"}
        {"n":3}
        {"n":4,"k":"a/b=c%","at":"2026-03-01T23:00:00Z"}
        """;
    assertTrue(convert(Converter.builder().partitionBy("k").partitionBy("hour(at)"), text).ok());
    assertEquals(
        "1 a/b=c% 2026-03-01-23; 2 ../up 1969-12-31-05; 3 null null; 4 a/b=c% 2026-03-01-23",
        DuckDb.text("SELECT n, k, at_hour FROM " + DATA_SET + " ORDER BY n", output()));
    assertEquals(
        "n; at",
        DuckDb.text(
            "SELECT path_in_schema FROM parquet_metadata(FILE)",
            output().resolve("k=a%2Fb%3Dc%25/at_hour=2026-03-01-23/part-00000.parquet")));
  }

  @Test
  void spilledRowsKeepTheirOrderInOneFilePerPartition() throws SQLException {
    String padding = "x".repeat(400);
    String text =
        IntStream.range(0, 100_000)
            .mapToObj(
                n ->
                    "{\"k\":"
                        + n % 7
                        + ",\"n\":"
                        + n
                        + ",\"id\":\""
                        + padding
                        + n % 90_000
                        + "\"}\n")
            .collect(joining());
    Result result =
        convert(Converter.builder().partitionBy("k").primaryKey(FieldPath.parse("id")), text);
    assertEquals(
        List.of("10,000 records replaced by a later one with the same key"), result.notes());
    assertEquals(
        "90000 10000 7 true",
        DuckDb.text(
            "SELECT count(*), min(n), count(DISTINCT filename), bool_and(k = n % 7 AND (n - 10000) // 7 = file_row_number) FROM "
                + DATA_SET,
            output()));
  }

  @Test
  void overwriteReplacesADirectoryOnlyIfItIsADataSet() throws IOException, SQLException {
    convert(Converter.builder().partitionBy("k"), "{\"k\":1,\"n\":1}");
    convert(Converter.builder().partitionBy("k"), "{\"k\":2,\"n\":2}");
    assertEquals("2", DuckDb.text("SELECT n FROM " + DATA_SET, output()));
    Files.writeString(output().resolve("k=2/notes.txt"), "mine");
    assertThrows(
        JoistException.class,
        () -> convert(Converter.builder().partitionBy("k"), "{\"k\":3,\"n\":3}"));
    assertArrayEquals(new String[] {"out"}, directory.toFile().list());
  }

  @Test
  void anotherWritersDataSetIsNotReplaced() throws IOException, SQLException {
    Path theirs = Files.createDirectories(output().resolve("k=9")).resolve("part-00000.parquet");
    DuckDb.execute("COPY (SELECT 1 AS n) TO '" + theirs + "'");
    assertThrows(
        JoistException.class,
        () -> convert(Converter.builder().partitionBy("k"), "{\"k\":1,\"n\":1}"));
    assertTrue(Files.exists(theirs));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEmptyInputReplacesRowsOnlyIfEmptyFileIsAllowedByName(boolean partitioned) {
    Converter.Builder converter =
        Converter.builder()
            .validator(
                Validator.builder()
                    .profile(Profile.LENIENT)
                    .type(FieldPath.parse("k"), "int64")
                    .type(FieldPath.parse("n"), "int64")
                    .build());
    if (partitioned) {
      converter.partitionBy("k");
    }
    assertTrue(convert(converter, "").ok());
    assertTrue(convert(converter, "{\"k\":1,\"n\":1}").ok());
    assertTrue(
        assertThrows(JoistException.class, () -> convert(converter, ""))
            .getMessage()
            .endsWith("Validator.Builder.allow(\"empty-file\")"));
    Converter rejecting =
        converter.maxRejects(1).rejects(directory.resolve("bad")).overwrite(true).build();
    assertThrows(
        JoistException.class, () -> rejecting.convert(Samples.named("a.jsonl", "{"), output()));
    Converter.Builder allowing =
        Converter.builder()
            .validator(
                Validator.builder()
                    .allow("empty-file")
                    .type(FieldPath.parse("k"), "int64")
                    .type(FieldPath.parse("n"), "int64")
                    .build());
    assertTrue(convert(partitioned ? allowing.partitionBy("k") : allowing, "").ok());
  }

  @Test
  void everyAcceptedPartitionValueComesBackFromDuckDbUnchanged() throws SQLException {
    Converter converter =
        Converter.builder()
            .validator(Validator.builder().dates(false).threads(1).build())
            .partitionBy("k")
            .build();
    List<String> passing =
        Samples.lookAlikes(20_000).stream()
            .filter(
                value ->
                    converter.validate(json("{\"n\":1,\"k\":" + Quoting.json(value) + "}")).ok())
            .toList();
    assertTrue(passing.size() > 5_000);
    String values = passing.stream().map(value -> "'" + value + "'").collect(joining(","));
    assertEquals(
        "",
        DuckDb.text(
            "SELECT v FROM unnest(["
                + values
                + "]) t(v) WHERE coalesce(TRY_CAST(v AS DATE)::VARCHAR, TRY_CAST(v AS TIMESTAMP)::VARCHAR, TRY_CAST(v AS BIGINT)::VARCHAR, v) <> v",
            output()));
  }

  @Test
  void aNameTooLongForADirectoryStopsEveryCommand() {
    String key = "k".repeat(250);
    Converter converter = Converter.builder().partitionBy("day(" + key + ")").build();
    assertThrows(
        JoistException.class, () -> converter.validate(json("{\"" + key + "\":\"2026-03-01\"}")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "007",
        "1e5",
        "0x1F",
        "NULL",
        "__HIVE_DEFAULT_PARTITION__",
        "7d",
        "1F",
        "NaN",
        "inf",
        "epoch",
        "0b11",
        "10-11-12",
        "2026-3-1",
        "2026-03-01T10:00:00+01:00"
      })
  void lenientRefusesAPartitionValueThatReadersWouldChange(String value) {
    Converter.Builder converter = lenient().partitionBy("k");
    assertEquals(
        "partition-value k @1",
        findings(convert(converter, "{\"k\":\"" + value + "\",\"n\":1}"))
            .replace("; ?time-text k @1", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"kk", "_k", "f", "day(k)", "day(d)"})
  void aFieldThatCannotNameDirectoriesStopsEveryCommand(String by) {
    Input input = json("{\"k\":\"a\",\"f\":0.5,\"d\":\"2026-03-01\",\"D_day\":1,\"_k\":1}");
    assertThrows(
        JoistException.class, () -> Converter.builder().partitionBy(by).build().validate(input));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "a"; "b"; "a"; "A"                                    | 2; 3; 4
          1; 0.5; 1.0                                           | 2; 3
          9007199254740993; 9007199254740992                    | 1; 2
          "2026-03-01T10:00:00Z"; "2026-03-01 10:00:00.0+00:00" | 2
          1; "1"                                                | 1; 2
          """)
  void primaryKeysAreEqualExactlyWhenTheirStoredValuesAre(String keys, String kept)
      throws SQLException {
    List<String> values = List.of(keys.split("; ", -1));
    String text =
        IntStream.range(0, values.size())
            .mapToObj(i -> "{\"n\":" + (i + 1) + ",\"o\":{\"k\":" + values.get(i) + "}}\n")
            .collect(joining());
    convert(lenient().primaryKey(FieldPath.parse("o.k")), text);
    assertEquals(kept, DuckDb.text("SELECT n FROM read_parquet(FILE)", output()));
  }

  @Test
  void aMissingKeyIsNeverAllowed() {
    Converter.Builder converter = lenient().primaryKey(FieldPath.parse("v"));
    assertEquals("missing-field v @2,3", findings(convert(converter, field("1", "null") + "{}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      9; 10; 2                                                            | 2
      -1; -2; -1                                                          | 3
      1; 1.5; -0.0                                                        | 2
      -1e20; 99999999999999999999; 99999999999999999998                   | 2
      "b"; "é"; "Z"; ""                                                   | 2
      "😀"; "ﬁ"                                                            | 1
      "9"; "10"                                                           | 1
      "2026-10-25T02:10:00+01:00"; "2026-10-25T02:50:00+02:00"            | 1
      "2026-10-25T01:00:00Z"; "2026-10-25T02:00:00+01:00"                 | 2
      "2026-03-01T10:00:00.5Z"; "2026-03-01T10:00:00Z"                    | 1
      "2026-03-01T10:00:00.000000002Z"; "2026-03-01T11:00:00.000000001+0100" | 1
      "2026-03-01T10:00:00.000000001Z"; "2026-03-01T10:00:00Z"            | 1
      "2016-12-31T23:59:60Z"; "2017-01-01 01:01+01"; "2016-12-31T23:59:59Z" | 2
      """)
  void theGreatestOrderByValueWinsAndTheLaterRecordWinsATie(String orders, String kept)
      throws SQLException {
    List<String> values = List.of(orders.split("; ", -1));
    String text =
        IntStream.range(0, values.size())
            .mapToObj(i -> "{\"k\":1,\"n\":" + (i + 1) + ",\"v\":" + values.get(i) + "}\n")
            .collect(joining());
    assertTrue(convert(keyed().orderBy(FieldPath.parse("v")), text).ok());
    assertEquals(kept, DuckDb.text("SELECT n FROM read_parquet(FILE)", output()));
  }

  @Test
  void theOrderByFieldMustBePresentAndOfOneType() {
    Converter.Builder ordered =
        lenient().primaryKey(FieldPath.parse("k")).orderBy(FieldPath.parse("v"));
    assertEquals(
        "missing-field v @2,3",
        findings(convert(ordered, "{\"k\":1,\"v\":1}\n{\"k\":1,\"v\":null}\n{\"k\":1}")));
    assertThrows(
        JoistException.class, () -> convert(ordered, "{\"k\":1,\"v\":1}{\"k\":1,\"v\":\"2\"}"));
    Converter.Builder inJson =
        keyed().validator(Validator.builder().type(FieldPath.parse("m"), "json").build());
    assertThrows(
        JoistException.class,
        () -> convert(inJson.orderBy(FieldPath.parse("m.v")), "{\"k\":1,\"m\":{\"v\":1}}"));
    assertThrows(
        JoistException.class,
        () -> Converter.builder().orderBy(FieldPath.parse("v")).build().validate(json("{}")));
  }

  @Test
  void aDeletingRecordNeedsOnlyItsKeyAndOrder() throws SQLException {
    Contract contract =
        Contract.parse(
            """
        {"properties": {"k": {"type": "integer"}, "v": {"type": "integer"}, "p": {"type": "string"}, "n": {"type": "integer"}},
         "required": ["k", "v", "p", "n"], "minProperties": 4}
        """);
    String text =
        """
        {"k":1,"v":2,"deleted":true,"n":null}
        {"k":1,"v":1,"p":"a","n":1}
        {"k":2,"v":1,"deleted":true}
        {"k":2,"v":2,"p":"b","n":2}
        """;
    Result result =
        convert(
            keyed()
                .validator(Validator.builder().contract(contract).build())
                .orderBy(FieldPath.parse("v"))
                .deleteWhen("deleted")
                .partitionBy("p"),
            text);
    assertEquals("", findings(result));
    assertEquals(
        List.of(output() + "/p=b/part-00000.parquet"),
        result.outputs().stream().map(Result.Output::path).toList());
    assertEquals("2 2 2 b", DuckDb.text("FROM " + DATA_SET, output()));
  }

  @Test
  void aMisspelledDeleteConditionIsReported() {
    assertEquals(
        "unused-path opp @1",
        findings(convert(keyed().deleteWhen("opp = 'd'"), "{\"k\":1,\"op\":\"d\"}")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"select k", "drop m", "drop m.gone\nset n = 1"})
  void aRecipeMayNotRemoveAFieldThatTheDeleteConditionReads(String recipe) {
    Converter.Builder converter = keyed().deleteWhen("m.gone").recipe(Recipe.parse(recipe));
    assertThrows(JoistException.class, () -> convert(converter, "{\"k\":1,\"m\":{\"gone\":true}}"));
    assertTrue(
        convert(converter.recipe(Recipe.parse(recipe + "\nset m.gone = false")), "{\"k\":1}").ok());
  }

  @Test
  void aKeyAndAnOrderInAMapHaveTheTypeOfItsValues() throws SQLException {
    Converter.Builder converter =
        Converter.builder()
            .validator(Validator.builder().type(FieldPath.parse("m"), "map").build())
            .primaryKey(FieldPath.parse("m.k"))
            .orderBy(FieldPath.parse("m.v"));
    convert(converter, "{\"n\":1,\"m\":{\"k\":1,\"v\":8}}{\"n\":2,\"m\":{\"k\":1.0,\"v\":7.5}}");
    assertEquals("1", DuckDb.text("SELECT n FROM read_parquet(FILE)", output()));
  }

  private static Converter.Builder keyed() {
    return Converter.builder().primaryKey(FieldPath.parse("k"));
  }

  private static Converter.Builder lenient() {
    return Converter.builder().validator(Validator.builder().profile(Profile.LENIENT).build());
  }

  private Result convert(Converter.Builder converter, String text) {
    return converter.overwrite(true).build().convert(json(text), output());
  }

  private Path output() {
    return directory.resolve("out");
  }
}
