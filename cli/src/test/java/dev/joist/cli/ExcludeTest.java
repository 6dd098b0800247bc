package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcludeTest {
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    shell.write("in/a.jsonl", "{\"f\":1}");
    shell.write("in/b.json", "{\"f\":2}");
    shell.write("in/tmp/a.jsonl", "{\"f\":3}");
    shell.write("in/x/tmp/c.jsonl", "{\"f\":4}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          in --exclude *.json                       | 134
          in --exclude a.jsonl                      | 24
          in --exclude tmp                          | 12
          in --exclude tmp/                         | 12
          in --exclude x/tmp                        | 123
          in --exclude x/**                         | 123
          in --exclude in/a.jsonl                   | 234
          in --exclude ./in/tmp                     | 124
          in --exclude *.json --exclude c.*         | 13
          in --include *.jsonl --exclude x          | 13
          in/**/*.jsonl --exclude tmp               | 1
          in/a.jsonl in/b.json --exclude b.json     | 1
          in/a.jsonl in/tmp/a.jsonl --exclude tmp/  | 1
          in/a.jsonl in/x/tmp/c.jsonl --exclude in/x | 1
          in/tmp/a.jsonl in/x --exclude tmp/c.jsonl | 3
          """)
  void excludedFilesAndDirectoriesArePassedOver(String options, String files) throws IOException {
    assertEquals(files, shell.records(options).replaceAll("\\D", ""));
  }

  @Test
  void theDirectoriesAboveAnAbsoluteInputAreNotMatchedByName() throws IOException {
    assertEquals(
        "{'f':3}",
        shell.records(shell.directory().resolve("in/tmp") + " --exclude in --exclude **/in/**"));
  }

  @Test
  void excludingEverythingIsAnErrorExceptInALoad() {
    assertEquals(
        "joist: no file to read, since --exclude passes over all\n",
        shell.run("validate in --exclude *").err());
    assertEquals(0, shell.run("load in --exclude *.json* --warehouse lake --table t").status());
  }

  @Test
  void anExcludedDirectoryOfTheInputMayTakeTheRejects() {
    String load = "load in --warehouse lake --table t --rejects in/bad";
    assertEquals(
        List.of(2, 0),
        List.of(shell.run(load).status(), shell.run(load + " --exclude bad").status()));
  }

  @Test
  void catPassesOverParquetFiles() {
    shell.run("convert in/a.jsonl -o in/tmp/one.parquet");
    assertEquals("{\"f\":1}\n", shell.run("cat in/tmp --exclude *.jsonl").out());
  }

  @Test
  void aNameFromAReportIsExcludedHoweverTheInputIsSpelled() throws IOException {
    shell.write("odd/a.jsonl", "{\"f\":1}");
    shell.write("odd/d[1].jsonl", "{\"f\":2}");
    String whole = shell.directory().resolve("odd").toString();
    for (String options :
        List.of(
            "odd --exclude odd/d[1].jsonl",
            whole + " --exclude odd/d*",
            "odd --exclude " + whole + "/d*")) {
      assertEquals("{'f':1}", shell.records(options), options);
    }
  }

  @Test
  void theConfigFilesPathsStartInItsDirectoryAndTheCommandLineAddsToThem() throws IOException {
    shell.write("joist.yaml", "exclude: [in/tmp, in/x/**]");
    assertEquals(
        "{'f':1}",
        new Shell(shell.directory().resolve("in"))
            .records(". --config ../joist.yaml --exclude b.json"));
  }
}
