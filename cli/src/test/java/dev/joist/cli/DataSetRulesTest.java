package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that a user asks for, on one input. */
class DataSetRulesTest {
  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = new Shell(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    1                               | 1.0                               | true
    0                               | -0.0                              | true
    1e2                             | 100                               | true
    9007199254740993                | 9007199254740992                  | false
    18446744073709551615            | 1.8446744073709551615e19          | true
    0.1                             | 0.10000000000000001               | true
    "7"                             | 7                                 | false
    "a"                             | "A"                               | false
    "2026-03-01T10:00:00Z"          | "2026-03-01T10:00:00.000+00:00"   | true
    "2026-03-01T10:00:00Z"          | "2026-03-01T11:00:00+01:00"       | false
    null                            | null                              | false
    true                            | true                              | true
    """)
  void valuesAreEqualIfTheirColumnStoresThemAlike(String one, String other, boolean areEqual)
      throws IOException {
    shell.write("in.json", "{\"v\":" + one + "}\n{\"v\":" + other + "}\n");
    assertEquals(
        areEqual ? 1 : 0, shell.run("validate in.json --unique v --profile lenient").status());
  }

  @Test
  void nanosecondsTellTimesApartOnlyIfTheColumnKeepsThem() throws IOException {
    write("{'v':'2026-03-01T10:00:00.000000001Z'}", "{'v':'2026-03-01T10:00:00.000000002Z'}");
    assertEquals(0, shell.run("validate in.json --unique v --type v=timestamp-nanos").status());
    assertEquals(1, shell.run("validate in.json --unique v --normalize-times").status());
  }

  @Test
  void aRepeatIsReportedWithBothPlacesBesideOtherErrors() throws IOException {
    write("{'id':1,'n':1}", "{'id':", "{'n':'x', 'id':1}");
    String report = shell.run("validate in.json --unique id --show-values").out();
    assertTrue(report.contains("error[malformed]") && report.contains("error[union]"), report);
    assertTrue(
        report.contains(
            "id is not unique: in.json:3 repeats line 1\n  --> in.json:1:7  1\n  --> in.json:3:16  1\n"),
        report);
  }

  @Test
  void nothingIsWrittenOfAnInputThatBreaksARule() throws IOException {
    write("{'id':1,'k':1,'p':'a'}", "{'id':1,'k':2,'p':'b'}");
    shell.write(
        "c.yaml", "properties: {id: {type: integer}, k: {type: integer}, p: {type: string}}");
    for (String layout : List.of("", "--schema c.yaml", "--primary-key k", "--partition-by p")) {
      assertEquals(1, shell.run("convert in.json -o out.parquet --unique id " + layout).status());
      assertFalse(shell.has("out.parquet"));
    }
  }

  @Test
  void underAKeyOnlyTheRowsThatAreKeptCountUnlessTheKeyItselfIsToBeUnique() throws IOException {
    write("{'id':1,'mail':'a'}", "{'id':1,'mail':'b'}", "{'id':2,'mail':'a'}");
    assertEquals(
        0, shell.run("validate in.json --primary-key id --unique mail --min-rows 2").status());
    assertEquals(1, shell.run("validate in.json --primary-key id --min-rows 3").status());
    assertEquals(1, shell.run("validate in.json --primary-key id --unique id").status());
  }

  @Test
  void aFailedAssertionDoesNotHideARepeatAmongTheRowsOfAKey() throws IOException {
    write("{'id':1,'mail':'a','n':-1}", "{'id':2,'mail':'a','n':1}");
    for (String command : List.of("validate in.json", "convert in.json -o out.parquet")) {
      Shell.Run run =
          shell.run(command + " --primary-key id --unique mail --assert 'n > 0' --report json");
      assertTrue(run.out().contains("not-unique") && run.out().contains("assertion"), run.out());
    }
  }

  @Test
  void validateCountsReplacedRowsAndNamesTheOptionThatForbidsThem() throws IOException {
    write("{'id':1}", "{'id':1.0}", "{'id':2}");
    String report = shell.run("validate in.json --primary-key id --report json").out();
    assertTrue(
        report.contains("\"rows\": 2")
            && report.contains("\"replaced\": 1")
            && report.contains("--unique id makes"),
        report);
  }

  @Test
  void twoAssertionsOnOneFieldAreTwoFindings() throws IOException {
    shell.write("in.json", "{\"n\":-1}\n".repeat(9) + "{\"n\":500}\n{}\n");
    String report = shell.run("validate in.json --assert 'n > 0' --assert 'n < 100'").out();
    assertTrue(
        report.contains("n > 0 is false (9 times in all)")
            && report.contains("n < 100 is false\n  --> in.json:10:6"),
        report);
  }

  @Test
  void aRecordThatFailsAnAssertionCanBeSetAsideAndThenRepeatsNothing() throws IOException {
    write("{'id':1,'n':-1}", "{'id':1,'n':1}");
    assertEquals(
        0,
        shell
            .run(
                "convert in.json -o out.parquet --assert 'n > 0' --unique id --rejects bad.jsonl --max-rejects 1")
            .status());
    assertTrue(shell.read("bad.jsonl").contains("\"rule\":\"assertion\""));
  }

  @Test
  void aMisspelledFieldDoesNotPassUnchecked() throws IOException {
    write("{'total':1,'items':[{'sku':1}]}");
    assertTrue(
        shell
            .run("validate in.json --unique totl")
            .out()
            .contains(
                "error[unused-path]: --unique names totl, which matches nothing in the input, but total does"));
    assertEquals(1, shell.run("validate in.json --assert 'Total > 5'").status());
    assertTrue(
        shell.run("validate in.json --unique serial").out().startsWith("warning[unused-path]"));
    assertEquals(2, shell.run("validate in.json --unique items").status());
  }

  @Test
  void theLenientProfileAllowsNoRuleThatWasAskedFor() throws IOException {
    write("{'id':1}", "{'id':1}");
    assertEquals(1, shell.run("validate in.json --unique id --profile lenient").status());
    assertEquals(0, shell.run("validate in.json --unique id --allow not-unique").status());
    assertEquals(
        1,
        shell.run("validate in.json --unique id --allow not-unique --fail-on-warnings").status());
  }

  @Test
  void theNewestTimeDecidesWhetherTheInputIsStale() throws IOException {
    write(
        "{'at':'"
            + Instant.now().minus(Duration.ofHours(2))
            + "','day':'"
            + LocalDate.now(ZoneOffset.UTC)
            + "','n':5}",
        "{'at':'2001-01-01T00:00:00Z'}");
    assertEquals(
        0,
        shell.run("validate in.json --max-age at=3h --max-age day=1m --normalize-times").status());
    assertTrue(
        shell
            .run("validate in.json --max-age at=90m --normalize-times")
            .out()
            .contains("the newest time in at is more than 90m old\n  --> in.json:1:7"));
    assertTrue(
        shell.run("validate in.json --max-age n=1d").out().contains("n has no date or time"));
  }

  @Test
  void convertSaysWhatItWroteAndRefusesTheNameOfAnotherFormat() throws IOException {
    write("{'a':1,'b':{'c':2}}");
    String said = shell.run("convert in.json -o out.parquet").err();
    assertTrue(
        said.endsWith(
            "wrote out.parquet: 1 row, 2 columns, "
                + Words.count(Files.size(directory.resolve("out.parquet")), "byte")
                + "\n"),
        said);
    assertEquals(2, shell.run("convert in.json -o out.CSV").status());
  }

  private void write(String... records) throws IOException {
    shell.write("in.json", String.join("\n", records).replace('\'', '"') + "\n");
  }
}
