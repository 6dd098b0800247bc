package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests how the types of a table's columns follow the data, or change on request. */
class DriftTest {
  private Lake lake;

  @BeforeEach
  void makeLake(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
     4                | 4.25                 | v: double                    | {'v':4.0} {'v':4.25}
     9007199254740993 | 0.5                  | v: decimal(38, 1)            | {'v':9007199254740993.0} {'v':0.5}
     1                | 18446744073709551616 | v: decimal(38, 0)            | {'v':1} {'v':18446744073709551616}
     [{'x':3},{}]     | [{'x':0.5}]          | v: list<struct<x: double>>   | {'v':[{'x':3.0},{}]} {'v':[{'x':0.5}]}
     """)
  void aNumberWidensWithAWarning(String first, String second, String schema, String rows)
      throws IOException {
    lake.add("a", "{'v':" + first + "}");
    lake.load().orThrow();
    lake.add("b", "{'v':" + second + "}");
    Result result = lake.load().orThrow();

    assertEquals(List.of("type-change"), result.findings().stream().map(Finding::rule).toList());
    assertEquals(schema, lake.schema());
    assertEquals(rows, lake.cat());
    assertEquals(2, lake.table().history().size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
     '2026-03-01'           | 'soon'                      | type-change v @1   | {'v':'2026-03-01'} {'v':'soon'}
     '2026-03-01 10:00:00Z' | '2026-03-01T10:00:00+01:00' | type-change v @1   | {'v':'2026-03-01T10:00:00Z'} {'v':'2026-03-01T10:00:00+01:00'}
     'a'                    | {'b':1}                     | type-mismatch v @1 | {'v':'a'} {'v':{'b':1}}
     {'a':1}                | {'A':2}                     | key-name v.A @1    | {'v':{'a':1}} {'v':{'A':2}}
     0.5                    | 1e-400                      | number-range v @1  | {'v':0.5} {'v':1e-400}
     """)
  void otherDriftIsAnErrorUntilItIsAllowed(String first, String second, String finding, String rows)
      throws IOException {
    lake.add("a", "{'v':" + first + "}");
    lake.load().orThrow();
    lake.add("b", "{'v':" + second + "}");

    assertEquals(finding, Samples.findings(lake.load()));
    lake.load(lenient()).orThrow();
    assertEquals(rows, lake.cat());
    lake.add("c", "{'v':" + second + " }");
    assertEquals("", Samples.findings(lake.load()));
  }

  @Test
  void onlyFilesWithValuesAreRewrittenAndADryRunGivesTheirSize() throws IOException {
    lake.add("a", "{'id':1,'kg':4}");
    long bytes = lake.load().orThrow().outputs().get(0).bytes();
    lake.add("b", "{'id':2,'kg':null}");
    lake.load().orThrow();
    lake.add("c", "{'id':3,'kg':0.5}");

    LoadSummary dry = LoadSummary.of(lake.loader().dryRun(true).build().load(lake.landing()));
    assertEquals(
        List.of(new ColumnChange(FieldPath.parse("kg"), "int64", "double")), dry.columnsChanged());
    assertEquals(bytes, dry.bytesRewritten());
    assertEquals("id: long, kg: long", lake.schema());
    lake.load().orThrow();
    assertEquals("1", lake.table().currentSnapshot().summary().get("deleted-data-files"));
    assertEquals(
        "1",
        lake.query(
            lake.table().newScan().filter(Expressions.equal("id", 1)), "SELECT count(*) FROM t"));
  }

  @Test
  void nullsAreJudgedOverAllLoads() throws IOException {
    lake.add("a", "{'id':0,'v':1}", "{'id':0,'v':2}");
    lake.load().orThrow();
    lake.add("b", Collections.nCopies(17, "{'id':1,'v':null}").toArray(String[]::new));
    lake.load().orThrow();
    lake.add("c", "{'id':2,'v':null}", "{'id':3,'v':null}");

    assertEquals("null-density v @1,2", Samples.findings(lake.load()));
  }

  @Test
  void theEvidenceHoldsNoValueAndNoKeyOfAMap() throws IOException {
    lake.add(
        "a",
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    "{'name':'secret','n':987654,'m':{'user"
                        + i
                        + "':1},'u':"
                        + (i == 0 ? "1" : "{'inside':1}")
                        + "}")
            .toArray(String[]::new));
    lake.load(lenient()).orThrow();

    String evidence =
        lake.query(
            lake.catalog().loadTable(Lake.LEDGER),
            "SELECT details FROM t WHERE lookup LIKE 'evidence/%'");
    assertTrue(evidence.startsWith("{\"version\":1,") && evidence.contains("\"m.*\""), evidence);
    assertFalse(Pattern.compile("secret|987654|user|inside").matcher(evidence).find(), evidence);
  }

  @Test
  void aRenamedColumnStillFollowsTheDataAndOneThatAnotherEngineAddedDoesNot() throws IOException {
    lake.add("a", "{'id':1,'kg':4}");
    lake.load().orThrow();
    lake.table().updateSchema().renameColumn("kg", "weight").commit();
    lake.table().updateSchema().addColumn("kg", Types.LongType.get()).commit();
    lake.add("b", "{'id':2,'weight':0.5}");
    lake.load().orThrow();
    lake.add("c", "{'id':3,'kg':0.5}");

    assertEquals("id: long, weight: double, kg: long", lake.schema());
    assertEquals("type-mismatch kg @1", Samples.findings(lake.load(lenient())));
  }

  @Test
  void valuesThatAnotherWriterStoredCountToo() throws IOException {
    lake.add("a", "{'id':1,'v':1}");
    lake.load().orThrow();
    Path other =
        Files.writeString(
            lake.directory().resolve("other.jsonl"), "{\"id\":2,\"v\":9007199254740993}");
    lake.loader().table("shop.other").build().load(Input.of(other)).orThrow();
    Table source = lake.catalog().loadTable(TableIdentifier.of("shop", "other"));
    try (CloseableIterable<FileScanTask> tasks = source.newScan().planFiles()) {
      lake.table().newAppend().appendFile(tasks.iterator().next().file()).commit();
    }
    lake.add("b", "{'id':3,'v':0.5}");
    lake.load().orThrow();

    assertEquals("1.0 9007199254740993.0 0.5", lake.query("SELECT v FROM t ORDER BY id"));
  }

  @Test
  void theEvidenceOfARivalsLoadIsNotLost() throws IOException, SQLException {
    lake.add("a", "{'id':1,'v':1}");
    lake.load().orThrow();
    lake.add("b", "{'id':2,'v':2}");
    Path other = Files.writeString(lake.directory().resolve("other.jsonl"), "{\"id\":3,\"v\":3}");
    try (Faults faults = new Faults()) {
      faults.beforeCommit(() -> lake.loader().build().load(Input.of(other)).orThrow());
      lake.loader(faults, Converter.builder()).load(lake.landing()).orThrow();
    }

    assertTrue(
        lake.query(
                lake.catalog().loadTable(Lake.LEDGER),
                "SELECT max_by(details, commit_number) FROM t WHERE lookup LIKE 'evidence/%'")
            .contains("\"integers\":3"));
  }

  @Test
  void rowsThatARivalAddsDuringAChangeOfTypeAreConvertedToo() throws IOException, SQLException {
    lake.add("a", "{'id':1,'v':1}");
    lake.load().orThrow();
    lake.add("b", "{'id':2,'v':2.5}");
    Path other = Files.writeString(lake.directory().resolve("other.jsonl"), "{\"id\":3,\"v\":3}");
    try (Faults faults = new Faults()) {
      faults.beforeCommit(() -> lake.loader().build().load(Input.of(other)).orThrow());
      lake.loader(faults, Converter.builder()).load(lake.landing()).orThrow();
    }

    assertEquals("1.0 2.5 3.0", lake.query("SELECT v FROM t ORDER BY id"));
  }

  @Test
  void aTableWithASecondBranchChangesNoTypeUntilTheBranchIsGone() throws IOException {
    lake.add("a", "{'v':1}");
    lake.load().orThrow();
    lake.table().manageSnapshots().createBranch("audit").commit();
    lake.add("b", "{'v':2}");
    lake.load().orThrow();
    lake.add("c", "{'v':0.5}");

    assertTrue(lake.load(lenient()).findings().get(0).fix().contains("second branch"));
    assertTrue(lake.refusal(typed("v", "double")).contains("second branch"));
    lake.table().manageSnapshots().removeBranch("audit").commit();
    lake.load().orThrow();
    assertEquals("v: double", lake.schema());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
     int64        | 4                | 4.25                 | double
     int64        | 9007199254740993 | 4.25                 | decimal(38,18)
     int64        | 4                | 18446744073709551616 | decimal(38,0)
     decimal(4,1) | 4.5              | 4.25                 | decimal(38,2)
     double       | 0.5              | 9007199254740993     | json
     string       | 'a'              | {'b':1}              | json
     date         | '2026-03-01'     | '2026-03-01T10:00Z'  | string
     """)
  void theTypeThatAFixNamesWorksOnADeclaredColumn(
      String declared, String first, String second, String advised) throws IOException {
    lake.add("a", "{'v':" + first + "}");
    lake.load(typed("v", declared)).orThrow();
    lake.add("b", "{'v':" + second + "}");

    String fix = lake.load(lenient()).findings().get(0).fix();
    assertTrue(fix.contains("\"" + advised + "\"") && !fix.contains("as json"), fix);
    assertEquals(
        advised,
        LoadSummary.of(lake.load(typed("v", advised)).orThrow()).columnsChanged().get(0).to());
  }

  @Test
  void aDeclaredTypeChangesAColumnWithNoNewInputIfAllLiveValuesConvert() throws IOException {
    lake.add(
        "a",
        "{'id':1,'v':1,'op':'u','kg':0.5,'m':{'a':1}}",
        "{'id':2,'v':1,'op':'u','kg':2.0,'m':{'b':2}}");
    lake.load(Lake.keyed()).orThrow();

    assertTrue(lake.refusal(typed("kg", "int64")).contains("rebuild"));
    assertTrue(lake.refusal(typed("id", "json")).contains("rebuild"));
    lake.add("b", "{'id':1,'v':2,'op':'d'}");
    lake.load().orThrow();
    lake.load(typed("kg", "int64")).orThrow();
    lake.load(typed("m", "map")).orThrow();
    assertEquals(
        "id: required long, v: long, op: string, kg: long, m: map<string, long>", lake.schema());
    assertEquals("{'id':2,'v':1,'op':'u','kg':2,'m':{'b':2}}", lake.cat());
    assertEquals(OptionalLong.empty(), LoadSummary.of(lake.load(typed("m", "map"))).snapshot());
  }

  @Test
  void anotherEnginesColumnChangesOnRequestAndStaysRequired() throws IOException {
    lake.catalog()
        .createTable(
            Lake.NAME,
            new Schema(
                Types.NestedField.required(1, "id", Types.IntegerType.get(), "its number"),
                Types.NestedField.optional(2, "f", Types.FloatType.get())));
    lake.add("a", "{'id':1,'f':0.1}");
    lake.load().orThrow();
    lake.add("b", "{'id':2147483648}");
    lake.load(typed("id", "int64")).orThrow();

    assertEquals("id: required long (its number), f: float", lake.schema());
    assertEquals("{'id':1,'f':0.1} {'id':2147483648}", lake.cat());
  }

  @Test
  void aColumnWithNoValuesBecomesAMapAndStays() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load(typed("m", "string")).orThrow();
    lake.load(typed("m", "map")).orThrow();
    lake.add("b", "{'id':2.5}");
    lake.load().orThrow();
    assertEquals("id: double, m: map<string, string>", lake.schema());

    lake.add("c", "{'id':3,'m':{'k':1}}");
    lake.load().orThrow();
    assertEquals("id: double, m: map<string, long>", lake.schema());
  }

  private static Converter.Builder lenient() {
    return Lake.under(Validator.builder().profile(Profile.LENIENT));
  }

  private static Converter.Builder typed(String path, String type) {
    return Lake.under(Validator.builder().type(FieldPath.parse(path), type));
  }
}
