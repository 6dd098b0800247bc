package dev.joist.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Applies each option and recipe step that an error message suggests, and checks that the finding
 * then goes away.
 */
class FixesTest {
  private static final Pattern PASTE =
      Pattern.compile(
          "--step (?:'[^']*'|\"[^\"]*\"|\\\\')+|--(?:type|allow|records|records-key) (?:'[^']+'|[^ ,;\n]+)|--normalize-times|--relaxed-syntax");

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
          '2026-07-01T13:00:00+01:00' | | offsets other than UTC's | 2
          '2026-07-01T13:00:00.123456789+01:00' | | offsets other than UTC's and digits past the microsecond | 3
          '2026-07-01 13:00:00.1234567' | | digits past the microsecond | 3
          '9999-07-01T13:00:00.123456789Z' | | digits past the microsecond | 2
          ['2026-07-01','2026-07-01T13:00:00Z'] | | a mix of dates and times with an offset | 1
          '31.12.2026' | | not spelled as in ISO 8601 | 2
          ['01/02/2026 9:30 PM'] | | not spelled as in ISO 8601 | 3
          'Sun Aug 31 00:29:15 +0000 2014' | | not spelled as in ISO 8601 | 2
          'Thu, 31 Dec 2026 10:00:00 GMT' | | not spelled as in ISO 8601 | 2
          '2026-07-01T13:00+02:00' | | not spelled as in ISO 8601 | 2
          '2026-07-01 13:00:00,250' | | not spelled as in ISO 8601 | 2
          '19.90' | decimal(10,2) | is a number in a string | 1
          '7' | int64 | is a number in a string | 1
          'seven' | int64 | is a string, but is declared as int64 | 1
          7.5 | int64 | is not a whole number | 1
          'TRUE' | boolean | stands for true or false | 1
          7 | string | is a number, but is declared as string | 1
          {'a':1} | string | is an object | 1
          {'$oid':'0123'} | string | a wrapper of MongoDB's | 1
          '{\\'a\\':1}' | map | a string of JSON text | 1
          [] | map | an empty list | 1
          '' | date | an empty string | 1
          1782907200 | timestamp | if it counts seconds | 1
          1782907200123 | timestamp | if it counts millis | 1
          1782907200123456 | date | if it counts micros | 1
          1782907200123456789 | timestamp-nanos | if it counts nanos | 1
          20000 | date | if it counts days | 1
          1782907200123456789 | timestamp | cut it to microseconds | 1
          20260701 | date | starts with the year, month and day | 1
          20260701130000 | local-timestamp | starts with the year, month and day | 1
          '2026-07-01T13:00:00' | timestamp | has no offset | 1
          '2026-07-01T13:00:00Z' | local-timestamp | has an offset | 1
          '2026-07-01T13:00:00Z' | date | has a time of day | 2
          '2026-07-01' | timestamp | is a date with no time | 1
          '2026-07-01T13:00:00.123456789Z' | timestamp | has digits past the microsecond | 2
          '1500-07-01T13:00:00Z' | timestamp-nanos | outside the years 1678 to 2261 | 1
          '31.12.2026' | date | not spelled as in ISO 8601 | 1
          '2026-02-30' | date | is no real date | 1
          'soon' | date | send one such as 2026-03-01, | 1
          'soon' | local-timestamp | send one such as 2026-03-01T10:00:00, | 1
          'soon' | timestamp | send one such as 2026-03-01T10:00:00Z, | 1
          'a\tb' | | a raw control character | 1
          """)
  void aBadValueIsReportedWithItsCauseAndFixesThatWork(
      String value, String type, String cause, int fixes) throws IOException {
    for (String key : List.of("v", "end", "a b")) {
      shell.write("in.json", "{\"id\":1,\"" + key + "\":" + value.replace('\'', '"') + "}\n");
      String declared = type == null ? "" : Quoting.shell(FieldPath.ROOT.key(key) + "=" + type);
      assertEquals(
          fixes,
          pasteEach("validate in.json" + (type == null ? "" : " --type " + declared), cause));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'string','format':'date-time'} | '2026-07-01T13:00:00+0000' | the format date-time, which is RFC 3339, lacks
          {'type':'array','items':{'type':'string'}} | 'a' | is a string by itself
          {'type':'array','items':{'type':'integer'}} | ['7'] | is a number in a string
          {'type':['integer','string']} | 1 | v has no single type
          """)
  void aValueThatBreaksAContractIsReportedWithAFixThatWorks(
      String schema, String value, String cause) throws IOException {
    shell.write("c.json", ("{'properties':{'v':" + schema + "}}").replace('\'', '"'));
    shell.write("in.json", Samples.field(value.replace('\'', '"')));
    assertEquals(1, pasteEach("validate in.json --schema c.json", cause));
  }

  @Test
  void aRecordKeyedByIdIsReportedWithAFixThatWorks() throws IOException {
    shell.write("in.json", "{" + Samples.numbered(10_001, "\"u#\":{\"a\":1},") + "\"z\":{}}");
    assertEquals(1, pasteEach("validate in.json", "more than 10,000 columns"));
  }

  @Test
  void aSparseObjectIsReportedWithAFixThatWorks() throws IOException {
    shell.write("in.json", Samples.numbered(20, "{\"l\":[{\"a#\":1,\"b#\":[]}]}"));
    String note =
        shell
            .run("validate in.json")
            .out()
            .lines()
            .filter(line -> line.contains("few of its keys"))
            .findFirst()
            .orElseThrow();
    assertEquals(
        "note: 20 findings in an object that holds few of its keys at a time; --type 'l[]=json' keeps it as JSON text, and saves 39 columns",
        note);
    assertTrue(shell.run("validate in.json --type 'l[]=json'").out().startsWith("no findings"));
  }

  @Test
  void theFixForEpochNumbersAlsoAcceptsTimestampStringsInTheSameField() throws IOException {
    shell.write("in.json", Samples.field("1700000000000", "\"2026-01-01T00:00:00Z\""));
    assertEquals(1, pasteEach("validate in.json --type v=timestamp", "if it counts millis"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'a':{'$oid':'1'},'b':{'$numberInt':'2'}}", "{'a':{'S':'1'},'b':{'N':'2'}}"})
  void aMongoDbOrDynamoDbExportIsReportedWithTheStepThatUnwrapsIt(String record)
      throws IOException {
    shell.write("in.json", record.replace('\'', '"'));
    String step =
        PASTE
            .matcher(shell.run("validate in.json").out())
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    assertEquals("{\"a\":\"1\",\"b\":2}\n", shell.run("reshape in.json " + step).out());
  }

  /**
   * Runs the command, checks that its report names the cause, and tries each suggested fix. Returns
   * the number of fixes.
   */
  private int pasteEach(String command, String cause) throws IOException {
    Shell.Run first = shell.run(command);
    String report = first.out() + first.err();
    assertTrue(report.contains(cause), report);
    List<MatchResult> pastes =
        PASTE
            .matcher(
                report
                    .lines()
                    .filter(line -> line.startsWith("  fix:") || line.startsWith("joist:"))
                    .collect(joining("\n")))
            .results()
            .toList();
    for (MatchResult paste : pastes) {
      String again = shell.run(command + " " + paste.group()).out();
      // Once its only value is omitted, the declared field is gone.
      assertTrue(
          again.startsWith(paste.group().contains("omit") ? "warning[unused-path]" : "no findings"),
          paste.group() + "\n" + again);
    }
    return pastes.size();
  }
}
