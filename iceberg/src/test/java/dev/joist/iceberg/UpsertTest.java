package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpsertTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      int64           | -2                     | 1                        | 1.0
      double          | -1.5                   | 0.0                      | -0.0
      decimal(30,2)   | -1.25                  | 1.5                      | 1.50
      boolean         | false                  | true                     | true
      date            | '1969-12-31'           | '2026-03-01'             | '2026-03-01'
      timestamp       | '1969-12-31T00:00:00Z' | '2026-03-01T10:00:00Z'   | '2026-03-01T11:00:00+01:00'
      local-timestamp | '2026-03-01T09:00:00'  | '2026-03-01T10:00:00'    | '2026-03-01 10:00:00.0'
      string          | 'e'                    | 'é'                      | '\\u00e9'
      string          | '2026-03-01T12:00:00+03:00' | '2026-03-01T10:00:00Z' | '2026-03-01T10:00:00Z'
      """)
  void storedKeysAndOrdersAreComparedByValueNotBySpelling(
      String type, String less, String value, String same) throws IOException {
    Converter.Builder converter =
        Lake.keyed()
            .validator(
                Validator.builder()
                    .type(FieldPath.parse("id"), type)
                    .type(FieldPath.parse("v"), type)
                    .build());
    lake.add("1", record(value, value, "first"), record(less, value, "other"));
    lake.load(converter);
    lake.add("2", record(same, less, "older"));
    assertEquals(new Result.Rows(0, 1, 0), lake.load(converter).rows().orElseThrow());
    lake.add("3", record(same, same, "tie"), record(less, value, "d"));
    lake.load(converter);
    lake.add("4", record(less, less, "too old to come back"));
    lake.load(converter);
    assertEquals("tie", lake.query("SELECT op FROM t"));
  }

  @Test
  void onlyFilesWhoseBoundsCanMatchAreRead() throws IOException {
    Converter.Builder converter =
        Converter.builder().primaryKey(FieldPath.parse("shop")).primaryKey(FieldPath.parse("id"));
    List<Path> files = new ArrayList<>();
    for (int first : List.of(10, 20, 30)) {
      lake.add(
          "" + first, "{'shop':'a','id':" + first + "}", "{'shop':'a','id':" + (first + 5) + "}");
      files.add(Path.of(URI.create(lake.load(converter).outputs().get(0).path())));
    }
    Path aside = Files.move(files.get(1), lake.directory().resolve("aside"));
    lake.add("more", "{'shop':'a','id':15}", "{'shop':'a','id':19}", "{'shop':'a','id':30}");
    lake.load();
    lake.add("within", "{'shop':'a','id':22}");
    assertTrue(lake.refusal(converter).contains(files.get(1).toString()));
    Files.move(aside, files.get(1));
    assertEquals("10 15 19 20 25 30 35", lake.ids());
  }

  @ParameterizedTest
  @CsvSource({"2, PARQUET", "3, PUFFIN"})
  void aDataFileHasOneDeleteFileAtMost(String version, FileFormat format) throws IOException {
    lake.add("0", Samples.numbered(10_000, "{'id':#,'v':0,'op':'u'}"));
    lake.load(Lake.keyed());
    for (int batch = 1; batch <= 3; batch++) {
      lake.add("" + batch, Samples.numbered(batch * 3_000, "{'id':#,'v':" + batch + ",'op':'d'}"));
      lake.load(Lake.keyed());
      lake.table().updateProperties().set("format-version", version).commit();
    }
    assertEquals("1000 9001", lake.query("SELECT count(*) || ' ' || min(id) FROM t"));
    assertEquals(
        List.of(format),
        lake.table().newScan().planFiles().iterator().next().deletes().stream()
            .map(DeleteFile::format)
            .toList());
  }

  @Test
  void aRollbackAlsoUndoesADeletion() throws IOException {
    lake.add("1", record("1", "1", "u"));
    long first = LoadSummary.of(lake.load(Lake.keyed())).snapshot().orElseThrow();
    Path deletion = lake.add("2", record("1", "5", "d"));
    lake.load(Lake.keyed());
    lake.table().manageSnapshots().rollbackTo(first).commit();
    Files.delete(deletion);
    lake.add("3", record("1", "2", "back"));
    lake.load(Lake.keyed());
    assertEquals("back", lake.query("SELECT op FROM t"));
  }

  @Test
  void theTableRemembersTheDeleteConditionUntilALoadGivesAnother() throws IOException {
    lake.add("1", record("1", "1", "u"), record("2", "1", "u"));
    lake.load(Lake.keyed());
    lake.add("2", record("1", "2", "d"));
    lake.load();
    lake.add("3", record("2", "2", "d"));
    lake.load(Converter.builder().deleteWhen("op = 'gone'"));
    assertEquals("2", lake.ids());
  }

  @Test
  void anUpsertRefusesFilesPartitionedByADroppedColumn() throws IOException {
    lake.add("1", record("1", "1", "u"));
    lake.load(Converter.builder().primaryKey(FieldPath.parse("id")).partitionBy("op"));
    lake.table().updateSpec().removeField("op").commit();
    lake.table().updateSchema().deleteColumn("op").commit();
    lake.add("2", "{'id':1}");
    assertTrue(lake.refusal(Converter.builder()).contains("a dropped column"));
  }

  @Test
  void identifierFieldsAreTheKeyWheneverTheyAreSet() throws IOException {
    lake.add("1", record("1", "1", "u"));
    lake.load();
    lake.table()
        .updateSchema()
        .allowIncompatibleChanges()
        .requireColumn("id")
        .requireColumn("v")
        .setIdentifierFields("id")
        .commit();
    lake.add("2", record("1", "2", "u"));
    lake.load();
    assertEquals("2", lake.query("SELECT v FROM t"));
    lake.table().updateSchema().setIdentifierFields("v").commit();
    assertTrue(lake.refusal(Converter.builder()).contains("identifier fields"));
  }

  @Test
  void aNestedKeyOutlastsTheRenamingOfItsObject() throws IOException {
    lake.add("1", "{'id':1,'n':{'c':1}}");
    lake.load(Converter.builder().primaryKey(FieldPath.parse("n.c")));
    // Iceberg cannot rename the object above an identifier field.
    lake.table().updateSchema().setIdentifierFields().commit();
    lake.table().updateSchema().renameColumn("n", "m").commit();
    lake.add("2", "{'id':2,'m':{'c':1}}");
    lake.load();
    assertEquals("2", lake.ids());
  }

  @Test
  void aDryRunCountsAgainstTheStoredRows() throws IOException {
    lake.add("1", record("1", "2", "u"), record("2", "2", "u"));
    lake.load(Lake.keyed());
    List<Path> before = lake.files("");
    lake.add("2", record("1", "1", "u"), record("2", "3", "d"), record("3", "1", "u"));
    assertEquals(
        new Result.Rows(1, 1, 1),
        lake.loader()
            .dryRun(true)
            .converter(Lake.keyed().build())
            .build()
            .load(lake.landing())
            .rows()
            .orElseThrow());
    assertEquals(before, lake.files(""));
  }

  private static String record(String id, String order, String op) {
    return "{'id':" + id + ",'v':" + order + ",'op':'" + op + "'}";
  }
}
