package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
 * Tests the options that choose column types. In the test data, ~ is a line break, and single
 * quotes in JSON stand for double quotes.
 */
class ColumnTypesTest {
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
          {'v':'2026-07-01T12:00:00+0000'}{'v':'2026-07-01 12:00:00 UTC'}{'v':'2026-07-01 12:00:00.000000000+00'} | | | SELECT DISTINCT epoch_us(v) FROM t | 1782907200000000
          {'v':'2026-07-01T17:30:00.0000019+0530'} | --normalize-times | | SELECT epoch_us(v) FROM t | 1782907200000001
          {'v':'1969-12-31T23:59:59.9999999Z'} | --normalize-times --type v=timestamp | | SELECT epoch_us(v) FROM t | -1
          {'v':'1969-12-31T23:59:59.999999999'} | --type v=local-timestamp-nanos | | SELECT typeof(v), epoch_ns(v) FROM t | TIMESTAMP_NS -1
          {'v':'1970-01-01T01:00:00.0000000019+01'} | --type v=timestamp-nanos --normalize-times | | SELECT typeof(v), epoch_ns(v) FROM t | TIMESTAMPTZ_NS 1
          {'v':'2026-07-01T12:00:00.000000001Z'}{'v':'2026-07-01T12:00:00.000000002Z'} | --type v=timestamp-nanos --primary-key v | | SELECT count(*) FROM t | 2
          {'a':{'p':'1.5'},'l':[{'p':2}]} | | cast **.p as decimal(6, 2)~rename a to b~unnest l as e | SELECT typeof(b.p), b.p, typeof(e.p) FROM t | DECIMAL(6,2) 1.50 DECIMAL(6,2)
          {'id':1,'v':null} | | cast v as decimal(6,2) | SELECT typeof(v) FROM t | DECIMAL(6,2)
          {'v':'1.5'}{'w':0.125} | | cast v as decimal(6,2)~set v = coalesce(v, w) | SELECT v FROM t | 1.5; 0.125
          {'d':'2026-07-01T00:00:00Z','t':'2026-07-01T14:00:00+02:00'} | --no-dates | cast d as date~cast t as timestamp | SELECT typeof(d), epoch(t) FROM t | DATE 1.7829072E9
          {'p':1,'a':[{'b':{'p':2}}],'q':1} | --type **.p=decimal(4,1) | | SELECT p, a[1].b.p, q FROM t | 1.0 2.0 1
          {'a':{'p':1},'b':{'p':1}} | --type a.**.p=double --type b.**.p=int64 | | SELECT a.p, b.p FROM t | 1.0 1
          {'a':{'p':1},'b':{'p':1}} | --type **.p=double --type b.p=int64 | | SELECT a.p, b.p FROM t | 1.0 1
          {'a':[{'u':1},{'u':'x'}]} | --allow union:**.u | | SELECT a[2].u FROM t | "x"
          {'i':1,'l':[1,'x',1e99]}{'i':'y','x':5} | --type i=int64 --type l[]=int64 --rescue x | | SELECT * FROM t | 1 [1, NULL, NULL] {"/l/1":"x","/l/2":1e99}; null null {"/i":"y","/x":5}
          """)
  void theColumnsHaveTheTypesThatWereAskedFor(
      String text, String options, String steps, String sql, String expected)
      throws IOException, SQLException {
    shell.write("in.json", text.replace('\'', '"'));
    shell.write("r.recipe", Objects.toString(steps, "where true").replace('~', '\n'));
    String rest = " in.json --recipe r.recipe " + Objects.toString(options, "");

    Shell.Run run = shell.run("convert -o out.parquet" + rest);

    assertEquals(0, run.status(), run.err());
    assertEquals(expected, shell.query(sql));
    assertEquals(0, shell.run("infer -o c.json" + rest).status());
    assertEquals(0, shell.run("validate --schema c.json" + rest).status());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --type **.p=int64 | 1 | error[type-mismatch]: a[].p is a string
          --type **.gone=int64 | 0 | warning[unused-path]: **.gone
          --type **.p=int64 --type a.**.p=string | 2 | contradicts
          --type **.a.*=string | 2 | cannot have * beside **
          --type *=string | 2 | a type is declared for a field
          --primary-key **.p | 2 | takes a field that a record has once
          --partition-by ** | 2 | takes a top-level field
          --type k=int64 --primary-key k --rescue x | 1 | error[type-mismatch]: k
          --type k=int64 --partition-by k --rescue x | 1 | error[type-mismatch]: k
          --type k=int64 --rescue K | 2 | --rescue needs a column of its own
          --primary-key k --rescue k | 2 | --rescue needs a column of its own
          """)
  void aTypeOrKeyOptionThatCannotApplyIsReportedWithItsCause(
      String options, int status, String message) throws IOException {
    shell.write("in.json", "{\"k\":\"one\",\"a\":[{\"p\":\"x\"}]}");
    Shell.Run run = shell.run("validate in.json " + options);
    assertEquals(status, run.status());
    assertTrue((run.out() + run.err()).contains(message), run.out() + run.err());
  }

  @Test
  void aContractAloneGivesASchema() throws IOException {
    shell.write(
        "c.json",
        "{\"properties\":{\"id\":{\"type\":\"integer\"},\"at\":{\"x-joist-type\":\"timestamp-nanos\"}}}");
    assertEquals(
        "`id` BIGINT,\n`at` STRING,\n`x` STRING\n",
        shell.run("infer --schema c.json --format spark --type at=string --rescue x").out());
    assertTrue(
        shell.run("infer --schema c.json --format spark").err().contains("Spark cannot hold at"));
    assertTrue(
        shell
            .run("infer --schema c.json --format duckdb -o c.json --overwrite")
            .err()
            .contains("is also read"));
  }

  @Test
  void diffReportsItsChangesAsFindings() throws IOException {
    shell.write(
        "old.json", "{\"properties\":{\"id\":{\"type\":\"integer\"}},\"required\":[\"id\"]}");
    shell.write("new.json", "{\"properties\":{\"id\":{\"type\":\"integer\"}}}");
    shell.write("joist.yaml", "direction: forward\nreport: html=data.html");

    Shell.Run run = shell.run("diff old.json new.json --report github");

    assertTrue(
        run.out()
            .startsWith(
                "::error file=new.json,line=1,col=1,title=joist breaking-change::id: it is no longer required"),
        run.out());
    assertEquals(1, shell.run("diff old.json new.json").status());
    assertEquals(0, shell.run("diff old.json new.json --direction backward").status());
    assertFalse(shell.has("data.html"));
  }
}
