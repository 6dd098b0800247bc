package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the rebuild and the rollback of a table, and loads that replace its rows. */
class RepairTest {
  private Lake lake;

  @BeforeEach
  void makeLake(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void aRebuildKeepsEveryTypeThatItIsNotAskedToChange() throws IOException {
    lake.add(
        "a",
        "{'id':1,'price':1.50,'day':'2026-03-01','j':'text','m':{'k':1},'o':{'password':'x','n':1},'kg':4}");
    lake.load(
            Lake.under(
                Validator.builder()
                    .type(FieldPath.parse("price"), "decimal(4,2)")
                    .type(FieldPath.parse("day"), "string")
                    .type(FieldPath.parse("j"), "json")
                    .type(FieldPath.parse("m"), "map")
                    .type(FieldPath.parse("never"), "date")))
        .orThrow();
    rebuild(recipe("cast id as string\ndrop **.password\nrename price to cost")).orThrow();

    assertEquals(
        "id: string, cost: decimal(4, 2), day: string, j: string, m: map<string, long>, o: struct<n: long>, kg: long, never: date",
        lake.schema());
    lake.add("b", "{'id':'2','kg':0.5,'j':[1]}");
    lake.load().orThrow();
    assertEquals(
        "{'id':'1','cost':1.50,'day':'2026-03-01','j':'text','m':{'k':1},'o':{'n':1},'kg':4.0} {'id':'2','j':[1],'kg':0.5}",
        lake.cat());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
     -3                       | 5                             | 4
     1.5                      | 0.5                           | -0.5
     18446744073709551616     | '2026-03-02'                  | '2026-03-01'
     '2026-03-01'             | '2026-03-01T10:00:00.250Z'    | '2026-03-01T10:00:00Z'
     true                     | 'b'                           | 'a'
     """)
  void deletedKeysGoThroughTheRecipeToo(String key, String newer, String older) throws IOException {
    lake.add("a", "{'id':" + key + ",'v':" + older + ",'op':'u'}");
    lake.load(Lake.keyed()).orThrow();
    lake.add(
        "b",
        "{'id':" + key + ",'v':" + newer + ",'op':'d'}",
        "{'id':"
            + key.replace('1', '2').replace('3', '4').replace("true", "false")
            + ",'v':"
            + older
            + ",'op':'u'}");
    lake.load().orThrow();

    assertEquals("", Samples.findings(rebuild(recipe("where op = 'u'\nset id = 'k' || id"))));
    lake.add("c", "{'id':'k" + key.replace("'", "") + "','v':" + older + ",'op':'u'}");
    assertEquals(0, lake.load().orThrow().rows().orElseThrow().kept());
  }

  @Test
  void anotherKeyForgetsTheDeletedKeysWithAWarningAndARollbackBringsAllBack() throws IOException {
    lake.add(
        "a",
        "{'id':1,'v':1,'op':'u','sku':2}",
        "{'id':2,'v':5,'op':'d'}",
        "{'id':3,'v':2,'op':'u','sku':2}");
    long first = snapshotOf(lake.load(Lake.keyed()));

    assertEquals(
        List.of("forgotten-keys"),
        rebuild(
                Converter.builder()
                    .primaryKey(FieldPath.parse("sku"))
                    .partitionBy("bucket(2, sku)"))
            .orThrow()
            .findings()
            .stream()
            .map(Finding::rule)
            .toList());
    assertEquals("id: long, v: long, op: string, sku: required long", lake.schema());
    lake.add("b", "{'id':2,'v':3,'op':'u','sku':2}");
    lake.load().orThrow();
    assertEquals("2", lake.ids());

    assertTrue(lake.loader().build().table().rollback(first));
    assertFalse(lake.loader().build().table().rollback(first));
    assertEquals(1, LoadSummary.of(lake.load().orThrow()).filesLoaded());
    assertEquals("1 3", lake.ids());
    assertTrue(lake.table().spec().isUnpartitioned());
  }

  @Test
  void aKeyThatIsMadeFromOtherFieldsForgetsTheDeletedKeys() throws IOException {
    lake.add("a", "{'id':1,'v':1,'op':'u','k':7}", "{'id':2,'v':5,'op':'d'}");
    lake.load(Lake.keyed()).orThrow();

    assertEquals(
        List.of("forgotten-keys"),
        rebuild(recipe("set id = coalesce(k, id)")).orThrow().findings().stream()
            .map(Finding::rule)
            .toList());
    lake.add("b", "{'id':2,'v':1,'op':'u'}");
    lake.load().orThrow();
    assertEquals("2 7", lake.ids());
  }

  @Test
  void aRebuildThatFailsOrIsADryRunChangesNothing() throws IOException {
    lake.add("a", "{'id':1,'shop':'a'}");
    long first = snapshotOf(lake.load());

    assertFalse(rebuild(recipe("cast shop as int64")).ok());
    LoadSummary dry =
        LoadSummary.of(
            lake.loader()
                .converter(recipe("cast id as string").build())
                .dryRun(true)
                .build()
                .table()
                .rebuild());
    assertEquals(
        List.of(new ColumnChange(FieldPath.parse("id"), "int64", "string")), dry.columnsChanged());
    assertEquals(first, lake.table().currentSnapshot().snapshotId());
    assertEquals(1, lake.files(".parquet").size());
  }

  @Test
  void aRollbackTakesTheRememberedOptionsBack() throws IOException {
    lake.add("a", "{'id':1}");
    long first = snapshotOf(lake.load());
    lake.add("b", "{'id':2,'extra':1}");
    lake.load(recipe("set id = id + 10")).orThrow();
    lake.loader().build().table().rollback(first);

    assertEquals("id: long", lake.schema());
    lake.load().orThrow();
    assertEquals("{'id':1} {'id':2,'extra':1}", lake.cat());
  }

  @Test
  void anotherEnginesMovesAcrossAChangeOfTypeAreFinishedInBothDirections() throws IOException {
    lake.add("a", "{'kg':4}");
    long first = snapshotOf(lake.load());
    lake.add("b", "{'kg':0.5}");
    long second = snapshotOf(lake.load());

    lake.table().manageSnapshots().rollbackTo(first).commit();
    lake.loader().build().table().compact();
    assertEquals("{'kg':4}", lake.cat());
    lake.table().manageSnapshots().setCurrentSnapshot(second).commit();
    assertEquals(0, LoadSummary.of(lake.load()).filesLoaded());
    assertEquals("{'kg':4.0} {'kg':0.5}", lake.cat());
  }

  @Test
  void aWriteAfterSuchARollbackStopsLoadsAndNamesTheWayOut() throws IOException {
    lake.add("a", "{'kg':4}");
    long first = snapshotOf(lake.load());
    lake.add("b", "{'kg':0.5}");
    lake.load().orThrow();
    lake.table().manageSnapshots().rollbackTo(first).commit();
    lake.table().newAppend().commit();

    assertTrue(lake.refusal(Converter.builder()).endsWith(Long.toString(first)));
    lake.loader().build().table().rollback(first);
    lake.load().orThrow();
    assertEquals("{'kg':4.0} {'kg':0.5}", lake.cat());
  }

  @Test
  void aReplacementIsNewUnlessTheTableHasJustThoseFiles() throws IOException {
    Loader replacing = lake.loader().converter(Lake.keyed().build()).replace(true).build();
    Path a = lake.add("a", "{'id':1,'v':1,'op':'u'}", "{'id':2,'v':9,'op':'d'}");
    lake.add("b", "{'id':3,'v':1,'op':'u'}");
    lake.load(Lake.keyed()).orThrow();
    Files.delete(a);
    replacing.load(lake.landing()).orThrow();
    assertEquals("3", lake.ids());

    lake.add("b", "{'id':3,'v':1,'op':'u'}");
    assertEquals(OptionalLong.empty(), LoadSummary.of(replacing.load(lake.landing())).snapshot());
    lake.add("c", "{'id':2,'v':1,'op':'u'}");
    lake.load().orThrow();
    assertEquals("2 3", lake.ids());
    for (String id : List.of("4", "3")) {
      lake.add("b", "{'id':" + id + ",'v':0,'op':'u'}");
      replacing.load(lake.landing()).orThrow();
      assertEquals("2 " + id, lake.ids());
    }
    assertEquals("1+0", lake.liveFiles());
  }

  @Test
  void anInputWithNoFileReplacesNothing() throws IOException {
    Path only = lake.add("a", "{'id':1}");
    lake.load().orThrow();
    Files.delete(only);
    lake.loader().replace(true).build().load(lake.landing()).orThrow();

    assertEquals("1", lake.ids());
  }

  @Test
  void everyRowOfALoadHasTheTimeOfItsStart() throws IOException {
    Loader loader =
        lake.loader()
            .converter(recipe("set arrived = load_time()").partitionBy("year(arrived)").build())
            .build();
    for (String batch : List.of("a", "b")) {
      lake.add(batch + 1, "{'id':1}");
      lake.add(batch + 2, "{'id':2}");
      loader.load(lake.landing()).orThrow();
    }

    assertEquals("2 2", lake.query("SELECT count(*) FROM t GROUP BY arrived"));
    assertEquals("year", lake.table().spec().fields().get(0).transform().toString());
  }

  private Result rebuild(Converter.Builder converter) {
    return lake.loader().converter(converter.build()).build().table().rebuild();
  }

  private static Converter.Builder recipe(String steps) {
    return Converter.builder().recipe(Recipe.parse(steps));
  }

  private static long snapshotOf(Result result) {
    return LoadSummary.of(result.orThrow()).snapshot().orElseThrow();
  }
}
