package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest {
  private static final String LOAD = "load in --warehouse lake --table t ";
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    shell.write("in/a.jsonl", "{\"id\":1}\n");
    shell.write("file.txt", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      load in --table t                       | --warehouse DIRECTORY
      load in --warehouse lake                | --table NAME
      load in --warehouse lake --table ../up  | no slash and no empty part
      load in --warehouse in/a.jsonl --table t | is not a directory
      load in --warehouse gs://b --table t    | gs:// is not supported
      load gone --warehouse lake --table t --follow | no such file
      load - --warehouse lake --table t --follow | is a stream
      --catalog thrift://127.0.0.1            | starts with jdbc:
      --catalog-property hunter2              | takes KEY=VALUE
      --catalog-property token=env:JOIST_NONE | is not set
      --every 1s                              | needs --follow
      --follow --every 1w                     | takes a duration
      --keep-going --batch-id a               | cannot go with --keep-going
      --catalog-property s3.crt.enabled=true  | would not do what
      table status --warehouse lake --table t | there is no
      table status --warehouse lake --table t --max-wait 1h | needs the input
      --follow --dry-run                      | nothing to --follow
      --follow --replace                      | cannot go with --follow
      --partition-by bucket(id)               | needs a number of buckets
      convert in -o out --partition-by bucket(2,id) | is for tables
      table rollback --warehouse lake --table t | name the snapshot
      table rebuild --warehouse lake --table t | there is no
      --follow --batch-id a                   | names one batch
      --rejects file.txt                      | takes a directory
      --delete-when true                      | needs --primary-key
      --partition-by gone                     | unknown field
      -o out.parquet                          | unknown option
      """)
  void aLoadThatCannotRunExitsWithStatusTwoAndOneErrorLine(String line, String cause) {
    Shell.Run run = shell.run(line.startsWith("-") ? LOAD + line : line);
    assertEquals(List.of(2, 1L), List.of(run.status(), run.err().lines().count()), run.err());
    assertTrue(run.err().contains(cause) && !run.err().contains("hunter2"), run.err());
  }

  @Test
  void noRecipeOverrulesTheRecipeOfTheConfigFile() throws IOException {
    shell.write("drop.recipe", "drop pin");
    shell.write("joist.yaml", "recipe: drop.recipe");
    shell.run(LOAD);
    shell.write("in/b.jsonl", "{\"id\":2,\"pin\":1}\n");
    assertTrue(shell.run(LOAD + "--no-recipe --recipe drop.recipe").err().contains("contradicts"));
    assertTrue(shell.run(LOAD + "--no-recipe").err().contains("with the new column pin"));
  }

  @Test
  void aDryRunGivesTheChangedColumnsAndTheBytesToRewrite() throws IOException {
    shell.run(LOAD);
    shell.write("in/b.jsonl", "{\"id\":0.5}\n");
    Shell.Run run = shell.run(LOAD + "--dry-run --report json");

    assertTrue(
        run.err().matches("(?s).*would change id from int64 to double; would rewrite \\d+ bytes.*"),
        run.err());
    assertTrue(
        run.out()
            .replaceAll("\\s", "")
            .contains(
                "[{\"path\":\"id\",\"from\":\"int64\",\"to\":\"double\"}],\"bytesRewritten\":"),
        run.out());
  }

  @Test
  void aRebuildDoesNotRunTheRecipeOfTheConfigFileAgain() throws IOException {
    shell.write("tenfold.recipe", "set id = id * 10");
    shell.write("joist.yaml", "recipe: tenfold.recipe");
    shell.run(LOAD);

    assertEquals(0, shell.run("table rebuild --warehouse lake --table t").status());
    assertEquals("{\"id\":10}\n", shell.run("cat --warehouse lake --table t").out());
  }

  @Test
  void aYearNamesADirectory() throws IOException {
    shell.write("times.jsonl", "{\"at\":\"2026-12-31T23:59:59Z\"}\n");
    shell.run("convert times.jsonl -o out --partition-by year(at)");

    assertTrue(Files.isDirectory(shell.directory().resolve("out/at_year=2026")));
  }

  @Test
  void theJsonReportHasTheTable() {
    String first = shell.run(LOAD + "--report json").out().replaceAll("\\s", "");
    assertTrue(
        first.matches(
            ".*\"table\":\\{\"name\":\"default.t\",\"snapshot\":\\d+,\"filesLoaded\":1,\"filesSkipped\":0,\"columnsAdded\":\\[\"id\"],\"columnsChanged\":\\[]}.*"),
        first);
    assertTrue(
        shell
            .run(LOAD + "--report json")
            .out()
            .replaceAll("\\s", "")
            .contains("\"snapshot\":null,\"filesLoaded\":0,\"filesSkipped\":1"));
  }

  @Test
  void aFailureToWriteTheReportSaysThatTheLoadIsCommitted() {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    assertTrue(
        shell
            .run(LOAD + "--report json=/dev/full")
            .err()
            .endsWith("; the load itself is committed\n"));
  }

  @Test
  void aConfigFileCanNameTheTableButNoBatch() throws IOException {
    shell.write(
        "ci/joist.yaml", "warehouse: lake\ntable: shop.orders\nevery: 5s\noutput: out.parquet");
    assertEquals(0, shell.run("load in --config ci/joist.yaml").status());
    assertTrue(shell.has("ci/lake/shop/orders/metadata/version-hint.text"));
    shell.write("joist.yaml", "batch-id: a");
    assertEquals(2, shell.run(LOAD).status());
  }

  @Test
  void followExitsWithStatusOneAtABatchThatFails() throws IOException {
    shell.run(LOAD);
    shell.write("in/b.jsonl", "{\"id\":\"x\"}\n");
    Shell.Run run = shell.run(LOAD + "--follow --every 1ms");
    assertTrue(run.status() == 1 && run.err().contains("\nerror[type-mismatch]"), run.err());
  }

  @Test
  void followSaysOnlyOnATerminalHowLongANewFileWaits() throws IOException {
    shell.write("in/b.jsonl", "{");
    String follow = LOAD + "--follow --every 5ms";
    String entry = "a new file is loaded once it has not changed for 5ms";

    assertTrue(shell.run(follow, "", /* terminal= */ true, Map.of()).err().contains(entry));
    assertFalse(shell.run(follow).err().contains(entry));
  }

  @Test
  void followAddsALineToItsJsonReportForEachBatchAlsoAfterARestart() throws IOException {
    shell.run(LOAD + "--dry-run --report json=log");
    shell.write("joist.yaml", "report: json=log");
    for (String record : List.of("{", "2")) {
      shell.write("in/b.jsonl", record);
      Shell.Run run = shell.run(LOAD + "--follow --every 1ms");
      assertTrue(
          run.err().matches("(?s)\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z (stopped|loaded).*"), run.err());
      // A kill can cut a line short.
      Files.writeString(shell.directory().resolve("log"), "{\"ti", StandardOpenOption.APPEND);
    }
    shell.run("table status --warehouse lake --table t");

    List<String> log =
        shell.read("log").lines().filter(line -> line.contains("\"ok\": false")).toList();
    assertEquals(2, log.size());
    assertTrue(
        log.stream()
            .allMatch(line -> line.matches("\\{\"time\": \"[^\"]+Z\", \"version\": 1, .*}")),
        log.toString());
  }

  @Test
  void statusExitsWithStatusOneIfAFileHasWaitedTooLong() throws IOException {
    shell.write("in/b.jsonl", "{");
    shell.write("joist.yaml", "warehouse: lake\ntable: t\nkeep-going: true\nmax-wait: 1h");
    Shell.Run load = shell.run("load in");
    assertTrue(
        load.status() == 1 && load.err().endsWith("with the new column id; left out 1 file\n"),
        load.err());
    assertEquals(0, shell.run("table status in").status());

    Files.setLastModifiedTime(shell.directory().resolve("in/b.jsonl"), FileTime.fromMillis(0));
    Shell.Run status = shell.run("table status in");

    assertEquals(
        List.of(1, "1 file waited longer than 1h; the oldest is in/b.jsonl\n"),
        List.of(status.status(), status.err()));
    assertTrue(status.out().contains("in/b.jsonl  1970-01-01T00:00:00Z      1\n"), status.out());
    assertEquals(0, shell.run("table status in --exclude b.jsonl").status());
  }
}
