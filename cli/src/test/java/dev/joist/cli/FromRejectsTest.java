package dev.joist.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FromRejectsTest {
  private static final String TABLE = " --warehouse lake --table t ";
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new Shell(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.jsonl | {'n':1}~{'n':'é\\t'}               |                  |                  | {'n':'é\\t'}
          a.json  | [{'n':1},~{~ 'n':~ 'x'~}]           |                  |                  | {'n':'x'}
          a.json  | {'d':[{'n':1},{'n':'x'}]}           | --records d      | --records d      | {'n':'x'}
          a.json  | {'u1':{'n':1},'u2':{'n':'x'}}       | --records *      | --records *      | {'key':'u2','n':'x'}
          a.jsonl | {'n':1}~{n:'x',}                    |                  | --relaxed-syntax | {'n':'x'}
          y=a%2Fb/a.jsonl | {'n':1}~{'n':'x'}           | --path-fields    |                  | {'n':'x','y':'a/b'}
          """)
  void aRejectsFileIsReadAsTheRecordsThatItHolds(
      String file, String text, String first, String again, String records) throws IOException {
    shell.write("in/" + file, text.replace('\'', '"').replace('~', '\n'));
    assertEquals(
        0,
        shell
            .run(
                "convert in -o out.parquet --type n=int64 --rejects bad.jsonl --max-rejects 1 "
                    + Objects.toString(first, ""))
            .status());

    assertEquals(records, shell.records("bad.jsonl --from-rejects " + Objects.toString(again, "")));
  }

  @Test
  void whatIsStillBrokenIsSetAsideAgainByteForByteWithItsFirstSource() throws IOException {
    List<String> held =
        List.of(
            "\"record\":\"{\\\"a\\\":\"",
            "\"record\":\"1}\"",
            "\"record\":\"{\\\"a\\\":\\\"x\\ny\\\"}\"",
            "\"record_base64\":\"eyJhIjoi/yJ9\"",
            "\"record\":\"[{}]\"",
            "\"record\":\"\"");
    shell.write(
        "bad.jsonl",
        Stream.concat(held.stream(), Stream.of("\"record\":\"{\\\"a\\\":\\n1}\""))
            .map(
                record ->
                    "{\"file\":\"in\",\"line\":9,\"rule\":\"malformed\",\"path\":\"\","
                        + record
                        + "}\n")
            .collect(joining()));

    Shell.Run run =
        shell.run(
            "convert bad.jsonl --from-rejects -o out.parquet --rejects worse.jsonl --max-rejects 6");

    assertTrue(run.status() == 0 && run.err().contains("--> bad.jsonl:5:"), run.err());
    assertEquals(
        held.stream().map(record -> "{\"file\":\"in\",\"line\":9," + record + "}").toList(),
        shell
            .read("worse.jsonl")
            .replaceAll("\"rule\":\"[a-z-]+\",\"path\":\"\",", "")
            .lines()
            .toList());
  }

  @Test
  void aFileOfPlainRecordsIsNoRejectsFile() throws IOException {
    shell.write("a.jsonl", "{\"record\":\"{}\"}");
    assertTrue(
        shell.records("a.jsonl --from-rejects").contains("a line is not one of a rejects file"));
  }

  @Test
  void aTablesOwnRejectsAreLoadedOnceAsRecordsAndNeverAsLines() throws IOException {
    shell.write("in/a.jsonl", "{\"id\":1}\n{\"id\":\"2\"}\n");
    shell.run("load in" + TABLE + "--type id=int64 --rejects bad --max-rejects 1");
    shell.write("in/b.jsonl", "{\"id\":3}\n");
    shell.run("load in" + TABLE);
    shell.run("table compact --keep-snapshots 1" + TABLE);
    try (Stream<Path> rejects = Files.list(shell.directory().resolve("bad"))) {
      Files.copy(rejects.findFirst().orElseThrow(), shell.directory().resolve("renamed.jsonl"));
    }
    shell.write("only.recipe", "select line");
    shell.write("fix.recipe", "cast id as int64");

    for (String input :
        List.of("bad", "bad --recipe only.recipe", "bad --keep-going", "renamed.jsonl")) {
      Shell.Run run = shell.run("load " + input + TABLE);
      assertTrue(run.status() == 2 && run.err().contains("add --from-rejects"), input + run.err());
    }
    assertEquals(0, shell.run("load bad --warehouse lake --table dead_letters").status());
    for (int run = 0; run < 2; run++) {
      assertEquals(0, shell.run("load bad --from-rejects --recipe fix.recipe" + TABLE).status());
    }
    assertEquals(
        List.of("{\"id\":1}", "{\"id\":2}", "{\"id\":3}"),
        shell.run("cat" + TABLE).out().lines().sorted().toList());
  }

  @Test
  void aRecipeSeesTheFileAndLineThatARecordWasSetAsideFrom() throws IOException {
    shell.write("in/a.jsonl", "{\"n\":1}\n{\"n\":\"x\"}");
    shell.write("in/b.jsonl", "{\"n\":\"y\"}");
    shell.write("where.recipe", "set file = source_file()\nset line = source_line()");
    shell.run("convert in -o out.parquet --type n=int64 --rejects bad.jsonl --max-rejects 2");
    assertEquals(
        "{'n':'x','file':'in/a.jsonl','line':2}{'n':'y','file':'in/b.jsonl','line':1}",
        shell.records("bad.jsonl --from-rejects --recipe where.recipe"));
  }

  @Test
  void aReplayNeitherReplacesTheTablesRecipeNorStoresWhatThatDrops() throws IOException {
    shell.write("mask.recipe", "drop pin");
    shell.write("fix.recipe", "cast id as int64");
    shell.write("in/a.jsonl", "{\"id\":1,\"pin\":1}\n{\"id\":\"2\",\"pin\":2}\n");
    String load =
        "load in" + TABLE + "--recipe mask.recipe --type id=int64 --rejects bad --max-rejects 1";
    shell.run(load);
    String replay = "load bad --from-rejects --recipe fix.recipe" + TABLE;

    assertTrue(
        shell
            .run(replay)
            .err()
            .contains("would add the column pin, which the table's recipe may drop"));
    assertEquals(0, shell.run(replay + "--recipe mask.recipe").status());

    shell.write("in/b.jsonl", "{\"id\":3,\"pin\":3}\n");
    assertFalse(shell.run(load).err().contains("recipe has changed"));
    assertEquals(
        List.of("{\"id\":1}", "{\"id\":2}", "{\"id\":3}"),
        shell.run("cat" + TABLE).out().lines().sorted().toList());
  }

  @Test
  void theRejectsOfALoadThatWasRolledBackAreNotReplayed() throws IOException {
    shell.write("fix.recipe", "cast id as int64");
    shell.write("in/a.jsonl", "{\"id\":1}\n");
    String load = "load in" + TABLE + "--rejects bad --max-rejects 1";
    String first =
        shell.run(load + " --report json").out().replaceFirst("(?s).*\"snapshot\": (\\d+).*", "$1");
    shell.write("in/b.jsonl", "{\"id\":\"2\"}\n");
    shell.run(load);
    shell.run("table rollback --snapshot " + first + TABLE);
    shell.run(load);

    assertTrue(
        shell
            .run("load bad --from-rejects --recipe fix.recipe" + TABLE)
            .err()
            .contains("passed over the rejects of 1 load"));

    assertEquals(
        List.of("{\"id\":1}", "{\"id\":2}"),
        shell.run("cat" + TABLE).out().lines().sorted().toList());
    assertEquals(0, shell.run(load).status());
  }
}
