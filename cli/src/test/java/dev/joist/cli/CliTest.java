package dev.joist.cli;

import static dev.joist.inference.testing.Samples.field;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest {
  private Shell shell;

  @BeforeEach
  void writeInputs(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    shell.write("good.json", field("1", "2"));
    shell.write("bad.json", field("1", "2", "\"hunter2\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          valdate good.json                            | unknown command 'valdate'; did you mean 'validate'?
          validate good.json --profil drill            | unknown option '--profil'; did you mean '--profile'?
          validate good.json --profile lenent          | unknown profile 'lenent'; did you mean 'lenient'?
          validate good.json --allow unoin             | unknown rule 'unoin'; did you mean 'union'?
          validate good.json --allow malformed         | malformed can never be allowed
          validate good.json --allow union:a[0]        | a[0] is not a path, at character 2
          validate good.json --threads 0               | --threads takes a number from 1
          validate good.json --threads many            | 'many' is not a number
          validate good.json --max-null-density 90     | --max-null-density takes a share from 0 to 1
          validate good.json --records                 | --records needs a value
          convert good.json -o - --report json         | standard output is taken
          convert good.json -o - --partition-by id     | a stream takes one file
          convert good.json -o x --rejects -           | --rejects takes a file
          validate good.json --order-by id             | --order-by needs --primary-key
          validate good.json -o x                      | unknown option '-o'
          validate good.json --compression zstd        | validate has no option --compression
          validate good.json --report json=good.json   | is also an input
          validate . --report json=r.json              | r.json as data
          infer . -o c.json                            | c.json as data
          validate good.json --report json=bad.json    | bad.json exists and is no report of Joist's
          validate good.json _temporary                | put the glob in quotes
          validate gone.json                           | cannot read gone.json: no such file or directory
          validate                                     | name an input
          convert good.json                            | name the Parquet file to write
          convert good.json -o no/such.parquet         | its directory does not exist
          convert good.json -o x --report json=x       | is named for two outputs
          convert good.json -o x --compression lzo     | choose snappy, zstd, gzip or none
          infer good.json -o bad.json                  | exists; replace it with --overwrite
          explain onion                                | did you mean 'union'?
          """)
  void aCommandThatCannotRunExitsWithStatusTwoAndOneErrorLine(String line, String cause) {
    Shell.Run run = shell.run(line);
    assertEquals(List.of(2, "", 1L), List.of(run.status(), run.out(), run.err().lines().count()));
    assertTrue(run.err().contains(cause), run.err());
  }

  @Test
  void onlyDebugShowsAStackTrace() {
    assertTrue(shell.run("validate gone.json --debug").err().contains("\tat "));
  }

  @Test
  void theTextReportGoesToStandardOutputOnlyWhenNothingElseDoes() throws IOException {
    String summary = "no findings in 2 records from 1 file\n";
    assertEquals(
        new Shell.Run(0, summary, ""), shell.run("validate good.json --report json=r.json"));
    assertEquals(
        new Shell.Run(0, shell.read("r.json"), summary),
        shell.run("validate good.json --report json"));
    assertEquals(new Shell.Run(0, summary, ""), shell.run("validate good.json --report text"));
    assertEquals(summary, shell.run("infer good.json").err());
    assertEquals("", shell.run("convert good.json -o out.parquet").out());
  }

  @Test
  void aFailedRunLeavesOnlyItsReports() {
    assertEquals("", shell.run("infer bad.json -o schema.json").out());
    assertEquals(1, shell.run("convert bad.json -o out.parquet --report json=r.json").status());
    assertEquals(
        List.of(false, false, true),
        Stream.of("schema.json", "out.parquet", "r.json").map(shell::has).toList());
  }

  @Test
  void dataValuesAndColourAreShownOnlyOnATerminal() {
    String log = shell.run("validate bad.json").out();
    String terminal = shell.run("validate bad.json", "", true, Map.of()).out();
    String plainTerminal = shell.run("validate bad.json", "", true, Map.of("NO_COLOR", "1")).out();
    assertFalse(log.contains("hunter2") || log.contains("\033"));
    assertTrue(terminal.contains("hunter2") && terminal.contains("\033["));
    assertTrue(plainTerminal.contains("hunter2") && !plainTerminal.contains("\033"));
  }

  @Test
  void aConfigFileGivesDefaultsAndTheCommandLineWins() throws IOException {
    shell.write("joist.yaml", "allow:\n  - union:v\ncompression: zstd\nno-dates: true\n");
    assertTrue(shell.run("validate bad.json").out().endsWith("joist.yaml\n"));
    assertEquals(0, shell.run("validate bad.json").status());
    assertEquals(1, shell.run("validate bad.json --allow nested-list").status());
  }

  @Test
  void noOutputReplacesAFileThatTheRunReads() throws IOException {
    shell.write("joist.yaml", "output: out.parquet\noverwrite: true\nschema: c.json");
    shell.write("c.json", "{\"properties\": {\"v\": {\"$ref\": \"v.json\"}}}");
    shell.write("v.json", "{\"type\": \"integer\"}");
    for (String option : List.of("-o c.json", "--rejects joist.yaml", "--report json=v.json")) {
      assertTrue(
          shell.run("convert good.json " + option).err().contains("is also read by this run"));
    }
    assertTrue(shell.run("infer good.json").out().contains("properties"));
    assertEquals(0, shell.run("infer good.json -o c.json").status());
  }

  @Test
  void pathsInAConfigFileAreRelativeToItsDirectory() throws IOException {
    shell.write("ci/options.yaml", "schema: v.json");
    shell.write("ci/v.json", "{\"properties\": {\"v\": {\"type\": \"integer\", \"maximum\": 1}}}");
    assertTrue(
        shell
            .run("validate good.json --config ci/options.yaml")
            .out()
            .startsWith("error[constraint]: v does not meet maximum 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          batch-id: a                  | joist.yaml:1: --batch-id works only on the command line
          threads: 1~profil: drill     | joist.yaml:2: unknown option 'profil'; did you mean 'profile'?
          threads: 1~threads: 2        | joist.yaml:2: threads is given twice
          profile: loose               | joist.yaml:1: unknown profile 'loose'
          profile: [drill]             | joist.yaml:1: profile takes one value
          no-dates: maybe              | joist.yaml:1: no-dates is true or false
          threads: 1~  profile: drill  | joist.yaml:2: not valid YAML
          """)
  void aBadConfigFileNamesItsLine(String text, String cause) throws IOException {
    shell.write("joist.yaml", text.replace('~', '\n'));
    Shell.Run run = shell.run("validate good.json");
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }

  @Test
  void validateAppliesTheLimitOnRejectsButWritesNoRejectsFile() throws IOException {
    shell.write("torn.jsonl", field("1").repeat(19) + "{");
    assertEquals(0, shell.run("validate torn.jsonl --rejects r.jsonl").status());
    assertEquals(1, shell.run("validate torn.jsonl --rejects r.jsonl --max-rejects 4.9%").status());
    assertFalse(shell.has("r.jsonl"));
  }

  @Test
  void aDashIsStandardInput() {
    assertTrue(
        shell
            .run("validate good.json -", field("true"), false, Map.of())
            .out()
            .contains("--> <stdin>:1:6"));
  }

  @Test
  void theOptionInAFixCanBePasted() throws IOException {
    shell.write("odd.json", "{\"a b\":[1,true]}");
    String fix =
        shell
            .run("validate odd.json")
            .out()
            .lines()
            .filter(line -> line.contains("fix:"))
            .findFirst()
            .orElseThrow();
    assertEquals(
        0, shell.run("validate odd.json " + fix.substring(fix.indexOf("--allow"))).status());
  }

  @Test
  void parquetGoesToStandardOutputUnlessThatIsATerminal(@TempDir Path directory) {
    Shell piping = new Shell(directory);
    assertTrue(
        piping.run("convert - -o -", "{\"a\":1}", false, Map.of()).out().matches("(?s)PAR1.*PAR1"));
    Shell.Run watched = piping.run("convert - -o -", "{\"a\":1}", true, Map.of());
    assertEquals(List.of(2, ""), List.of(watched.status(), watched.out()));
  }
}
