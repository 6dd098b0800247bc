package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.testing.RandomData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests {@code joist cat} and {@code joist inspect} on Parquet files. */
class CatAndInspectTest {
  private static final String FIRST =
      "{\"id\":1,\"at\":\"2026-07-01T12:00:00Z\",\"tags\":[\"a\",\"b\"]}\n";
  private static final String RECORDS = FIRST + "{\"id\":2}\n";

  private Shell shell;

  @BeforeEach
  void convert(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    shell.write("in.jsonl", RECORDS);
    assertEquals(0, shell.run("convert in.jsonl -o out.parquet --compression zstd").status());
  }

  @Test
  void catGivesTheConvertedRecordsBack() {
    assertEquals(new Shell.Run(0, RECORDS, ""), shell.run("cat out.parquet"));
  }

  @Test
  void catStopsAtItsLimit() {
    assertEquals(new Shell.Run(0, FIRST, ""), shell.run("cat out.parquet --limit 1"));
  }

  @Test
  void inspectShowsTheRowsTheCodecAndEachColumn() {
    Shell.Run run = shell.run("inspect out.parquet");

    assertEquals(0, run.status(), run.err());
    assertLinesMatch(
        List.of(
            "out.parquet: 2 rows in 1 row group, [\\d,]+ bytes, zstd",
            "column +type +nulls +bytes",
            "id +int64 +0 +\\d+",
            "at +timestamp +1 +\\d+",
            "tags\\[] +string +1 +\\d+"),
        run.out().lines().toList());
  }

  @Test
  void inspectReportsTheRowsAndColumnsAsJson() {
    Map<?, ?> report =
        (Map<?, ?>) RandomData.parse(shell.run("inspect out.parquet --report json").out()).get(0);

    assertEquals(new RandomData.Literal("2"), report.get("rows"));
    assertEquals(
        List.of("id int64", "at timestamp", "tags[] string"),
        ((List<?>) report.get("columns"))
            .stream()
                .map(
                    column ->
                        ((Map<?, ?>) column).get("path") + " " + ((Map<?, ?>) column).get("type"))
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cat in.jsonl | cannot read in.jsonl: it is not a Parquet file
          inspect in.jsonl | cannot read in.jsonl: it is not a Parquet file
          cat missing.parquet | missing.parquet
          cat out.parquet --limit -1 | --limit
          inspect out.parquet --report html | inspect takes one --report, text or json
          """)
  void aRunThatCannotBeDoneExitsWith2AndSaysWhy(String line, String message) {
    Shell.Run run = shell.run(line);

    assertEquals(2, run.status());
    assertEquals("", run.out());
    assertTrue(run.err().contains(message), run.err());
  }
}
