package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests the layouts and syntax that input can have. In the test data, ~ is a line break, ^ is the
 * ASCII record separator, and single quotes stand for double quotes.
 */
class InputFormsTest {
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
          ^{'a':1}~^{'a':2}~ | | {'a':1}{'a':2}
          ^{~ 'a':1~}~^^{'a':2} | | {'a':1}{'a':2}
          ^{'a':1}~^{'a':~^{'a':3}~ | | error[malformed]: the text breaks off in the middle of a value~
          {'a':^1} | | error[malformed]
          {'a':'x\ty'} | | error[malformed]: JSON does not allow a raw control character (code 9) in a string, but --relaxed-syntax does
          {'a':'x\ty\1~z'} | --relaxed-syntax | {'a':'x\\ty\\u0001\\nz'}
          {'a':'x\0y'} | --relaxed-syntax | error[malformed]: the text has NULs
          {'a':1}~{'a':'x~'}~ | --relaxed-syntax | error[malformed]: the text breaks off
          {'u1':{'a':1},'é\\n':{}} | --records * | {'key':'u1','a':1}{'key':'é\\n'}
          [{'n':1,'d':{'u':{'x':{'key':1}}}},{'d':{'u':{}}}] | --records d.u.* --records-key id | {'id':'x','key':1}
          {'u1':{'key':1}} | --records * | error[duplicate-key]: key is a field of the record
          {'u1':{},'u2':5} | --records * | error[not-an-object]: a record is a number
          {'u':[]} | --records u.* | error[not-an-object]: an object has no object at u
          {'u1':{'a':1} | --records * | error[malformed]: the file ends before
          {} | --records-key id | joist: --records-key needs --records
          """)
  void eachInputFormGivesItsRecordsOrAnErrorWithItsCause(
      String text, String options, String expected) throws IOException {
    shell.write("in.json", text.replace('~', '\n').replace('^', '\036').replace('\'', '"'));
    String read = shell.records("in.json " + Objects.toString(options, ""));
    assertTrue(
        expected.startsWith("{")
            ? read.equals(expected)
            : read.startsWith(expected.replace('~', '\n')),
        read);
  }

  @Test
  void directoriesBelowAnInputBecomeStringFields() throws IOException, SQLException {
    shell.write("top=1/day=2026-03-01/shop=a%2Fb+%C3%A9%FF%/p.json", "{\"i\":1}");
    shell.write(
        "top=1/day=2026-03-02/shop=__HIVE_DEFAULT_PARTITION__/a=b.json",
        "{\"i\":2,\"day\":\"2026-03-02\"}");

    assertTrue(shell.run("validate top=1").out().contains("such as day=...; --path-fields"));
    assertEquals(
        "{'i':1,'day':'2026-03-01','shop':'a/b+Ã©ÿ%'}{'i':2,'day':'2026-03-02','shop':null}",
        shell.records("top=1 --path-fields"));
    assertEquals(
        shell.records("top=1 --path-fields"), shell.records("top=1/*/*/*.json --path-fields"));
    assertEquals(0, shell.run("convert top=1 --path-fields -o out.parquet").status());
    assertEquals("VARCHAR", shell.query("SELECT DISTINCT typeof(day) FROM t"));
  }

  @Test
  void aRecordThatContradictsItsDirectoryIsAFinding() throws IOException {
    shell.write("in/shop=%C3%A9/p.json", "{\"shop\":\"é\"}\n{\"shop\":\"b\"}");
    String read = shell.records("in --path-fields");
    assertTrue(
        read.startsWith("error[duplicate-key]: shop has one value")
            && read.contains("p.json:2:9")
            && !read.contains("p.json:1"),
        read);
  }

  @Test
  void sourceLineIsCorrectInEveryChunkOfAFile() throws IOException, SQLException {
    shell.write("in.jsonl", Samples.numbered(150_000, "{\"n\":#,\"l\":[1,2]}\r"));
    shell.write("r.recipe", "unnest l as e\nset line = source_line()\nset file = source_file()");
    assertEquals(0, shell.run("convert in.jsonl --recipe r.recipe -o out.parquet").status());
    assertEquals(
        "300000 in.jsonl", shell.query("SELECT count(*), min(file) FROM t WHERE line = n"));
  }
}
