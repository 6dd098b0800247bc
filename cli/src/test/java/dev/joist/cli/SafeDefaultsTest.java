package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.validator.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks that common user mistakes do not switch a check off, destroy a file, or skip data
 * unnoticed.
 */
class SafeDefaultsTest {
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    shell.write("good.json", "{\"v\":1}");
    shell.write("bad.json", "{\"v\":1}{\"v\":\"x\"}");
  }

  @ParameterizedTest
  @EnumSource(ReportFormat.class)
  void aReportReplacesAnyEarlierReport(ReportFormat format) throws IOException {
    shell.write("old.json", "{\"properties\":{\"v\":{\"type\":\"string\"}}}");
    shell.write("new.json", "{\"properties\":{\"v\":{\"type\":\"integer\"}}}");
    for (String earlier :
        List.of(
            "validate good.json",
            "validate bad.json",
            "validate bad.json --allow union",
            "validate bad.json --quiet",
            "diff old.json new.json",
            "diff old.json old.json")) {
      shell.run(earlier + " --report " + format + "=report");
      assertEquals(0, shell.run("validate good.json --report json=report").status(), earlier);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"version\": 1, \"ok\": true}",
        "PAR1",
        "no findings were made today\n",
        "<?xml version=\"1.0\"?>\n<testsuites name=\"other\">",
        "<!DOCTYPE html><title>Notes"
      })
  void aReportReplacesNoOtherFile(String text) throws IOException {
    shell.write("kept", text);
    assertEquals(2, shell.run("validate good.json --report text=kept").status());
    assertEquals(text, shell.read("kept"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"joist.yaml", "joist.yml"})
  void theConfigIsFoundUpwardsAsFarAsTheRootOfTheRepository(String name) throws IOException {
    shell.write("repo/contract.json", "{\"properties\":{\"v\":{\"type\":\"string\"}}}");
    shell.write("repo/" + name, "schema: contract.json");
    shell.write("repo/data/day/in.json", "{\"v\":1}");
    Shell below = new Shell(shell.directory().resolve("repo/data/day"));
    assertEquals(0, below.run("validate in.json").status(), "outside a repository");

    shell.write("repo/.git/HEAD", "");
    assertEquals(1, below.run("validate in.json").status(), "inside one");

    shell.write("repo/data/.git", "gitdir: elsewhere");
    assertEquals(0, below.run("validate in.json").status(), "inside a submodule");
  }

  @Test
  void twoConfigsInOneDirectoryAreRefused() throws IOException {
    shell.write("joist.yaml", "");
    shell.write("joist.yml", "");
    assertTrue(shell.run("validate good.json").err().contains("keep one"));
  }

  @Test
  void aNoteNamesTheNonEmptyKeysThatTheRecordsOptionLeavesOut() throws IOException {
    shell.write(
        "day=1/page.json",
        "{'page':1,'next':null,'body':{'data':[{'v':1}],'warnings':[],'errors':[{'code':7}]}}"
            .replace('\'', '"'));
    for (String input : List.of("day=1/page.json", "'*/page.json' --path-fields")) {
      assertTrue(
          shell
              .run("validate --records body.data " + input)
              .out()
              .contains("note: --records leaves out page and body.errors\n"));
    }
  }

  @Test
  void severalRecipesRunInTheirOrder() throws IOException {
    shell.write("first.recipe", "set v = v + 1");
    shell.write("second.recipe", "set v = v * 10");
    String recipes = " good.json --recipe first.recipe --recipe second.recipe";
    assertEquals("{\"v\":20}\n", shell.run("reshape" + recipes).out());
    shell.run("convert -o out.parquet" + recipes);
    assertEquals("20", assertDoesNotThrow(() -> shell.query("FROM t")));
  }

  @Test
  void rejectsUnderARecipeAreReadableOnlyByTheOwnerEvenIfTheyReplaceAPublicFile()
      throws IOException {
    shell.write("in.jsonl", "{\"v\":1,\"pin\":1}\n{\"v\":2,\"pin\":2\n");
    shell.write("drop.recipe", "drop pin");
    shell.write("rejects", "old");
    Shell.Run run =
        shell.run(
            "convert in.jsonl -o out.parquet --overwrite --recipe drop.recipe --rejects rejects --max-rejects 1");

    assertTrue(run.err().contains("the rejects hold the original text"), run.err());
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(
            Files.getPosixFilePermissions(shell.directory().resolve("rejects"))));
  }
}
