package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.inference.Finding;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordWriterTest {
  private static final Contract CONTRACT =
      Contract.parse(
          """
          {"properties": {"id": {"type": "integer", "minimum": 0}, "text": {"type": "string"},
                          "l": {"type": "array", "items": {"type": ["integer", "null"]}}},
           "required": ["id"]}
          """);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id": 1, "l": [1]}     | ''
          {"id": -1, "more": 1}   | constraint unknown-field
          {"id": 1, "l": [null]}  | null-element
          {"id": 1, "id": 2}      | duplicate-key
          {"id": 1} {"id": 2}     | malformed
          {"id":                  | malformed
          ''                      | malformed
          [{"id": 1}]             | not-an-object
          """)
  void aContractChecksOneRecordTheSameEveryTime(String record, String rules) {
    for (int time = 0; time < 3; time++) {
      assertEquals(
          rules,
          CONTRACT.check(record.getBytes(UTF_8)).stream().map(Finding::rule).collect(joining(" ")));
    }
  }

  @Test
  void drillRulesJudgeARecordIndependentlyOfEarlierRecords() {
    Contract numbers =
        Contract.parse(
            "{\"properties\":{\"l\":{\"type\":\"array\",\"items\":{\"type\":\"number\"}}}}");
    Validator drill = Validator.builder().contract(numbers).profile(Profile.DRILL).build();
    assertEquals(
        List.of(0, 0, 1),
        Stream.of("1", "0.5", "1,0.5")
            .map(l -> drill.check(("{\"l\":[" + l + "]}").getBytes(UTF_8)).size())
            .toList());
  }

  @Test
  void aContractIsSharedBetweenThreads() {
    assertEquals(
        500,
        IntStream.range(-500, 5_000)
            .parallel()
            .filter(id -> !CONTRACT.check(record(id, "")).isEmpty())
            .count());
  }

  @Test
  void aRefusedRecordLeavesTheWriterUsable() throws SQLException {
    Path output = directory.resolve("out.parquet");
    try (RecordWriter writer = RecordWriter.open(CONTRACT, output)) {
      for (int id = 1; id <= 30_000; id++) {
        assertEquals(
            List.of(), writer.append(record(id, "x\\n".repeat(id == 777 ? 1_000_000 : 20))));
        if (id % 1_000 == 0) {
          assertEquals("constraint", writer.append(record(-id, "")).get(0).rule());
          assertEquals(
              "<record>:1:7",
              writer.append("{\"id\":".getBytes(UTF_8)).get(0).locations().get(0).toString());
        }
      }
      assertFalse(Files.exists(output));
      writer.commit();
      assertThrows(IllegalStateException.class, () -> writer.append(record(1, "")));
    }
    assertEquals(
        "30000 450015000 3199960",
        DuckDb.text("SELECT count(*), sum(id), sum(length(text)) FROM FILE", output));
  }

  @Test
  void closingWithoutCommitLeavesNoFile() {
    try (RecordWriter writer = RecordWriter.open(CONTRACT, directory.resolve("out.parquet"))) {
      assertEquals(List.of(), writer.append(record(1, "")));
    }
    assertEquals(0, directory.toFile().list().length);
  }

  @Test
  void evenLenientNeverDropsAnUnknownField() {
    Validator lenient = Validator.builder().contract(CONTRACT).profile(Profile.LENIENT).build();
    try (RecordWriter writer =
        Converter.builder().validator(lenient).build().open(directory.resolve("out.parquet"))) {
      assertEquals(List.of(), writer.append("{\"l\":[null]}".getBytes(UTF_8)));
      assertEquals(
          "unknown-field", writer.append("{\"id\":1,\"more\":1}".getBytes(UTF_8)).get(0).rule());
    }
  }

  @Test
  void aLoaderCanRollStreamsBySize() throws IOException, SQLException {
    Converter converter =
        Converter.builder()
            .validator(Validator.builder().contract(CONTRACT).build())
            .recipe(Recipe.parse("unnest l as id\nwhere id > 0"))
            .build();
    Path output = directory.resolve("out.parquet");
    Random random = new Random(1);
    long estimate;
    try (OutputStream out = Files.newOutputStream(output);
        RecordWriter writer = converter.open(out)) {
      while (writer.size() < 2_000_000) {
        byte[] framed =
            ("??{\"l\":[0,1,2],\"text\":\"" + random.nextLong() + "\"}??").getBytes(UTF_8);
        assertEquals(List.of(), writer.append(framed, 2, framed.length - 4));
      }
      assertEquals("recipe", writer.append("{\"l\":[1,\"x\"]}".getBytes(UTF_8)).get(0).rule());
      estimate = writer.size();
      writer.commit();
      assertEquals(Files.size(output), writer.size());
      assertEquals(
          writer.rows() + " 1.5", DuckDb.text("SELECT count(*), avg(id) FROM FILE", output));
    }
    assertEquals(1, (double) estimate / Files.size(output), 0.2);
  }

  @Test
  void aContractExposesItsSchema() {
    assertEquals("struct<id: int64, text: string, l: list<int64>>", CONTRACT.schema().toString());
  }

  private static byte[] record(int id, String text) {
    return ("{\"id\":" + id + ",\"text\":\"" + text + "\"}").getBytes(UTF_8);
  }
}
