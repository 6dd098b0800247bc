package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests changes of type where a table has no evidence, no values, or casts. */
class DriftEdgesTest {
  private Lake lake;

  @BeforeEach
  void makeLake(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void aColumnWithoutEvidenceChangesItsTypeWhenNoFileIsNew() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load().orThrow();
    lake.table().updateSchema().addColumn("kg", Types.LongType.get()).commit();

    assertEquals(
        "",
        Samples.findings(
            lake.load(Lake.under(Validator.builder().type(FieldPath.parse("kg"), "double")))));
    assertEquals("id: long, kg: double", lake.schema());
    rebuild(recipe("drop id\nset n = 1")).orThrow();
    assertEquals("kg: double, n: long", lake.schema());
  }

  @Test
  void aWiderCastWidensADecimal() throws IOException {
    lake.add("a", "{'price':'1.5'}");
    lake.load(recipe("cast price as decimal(4,2)")).orThrow();
    lake.add("b", "{'price':'100.555'}");
    lake.load(recipe("cast price as decimal(8,3)")).orThrow();

    assertEquals("price: decimal(8, 3)", lake.schema());
    assertEquals("{'price':1.500} {'price':100.555}", lake.cat());
  }

  @Test
  void aRebuildGivesEachColumnTheTypeOfItsCastEvenWithoutValues() throws IOException {
    lake.add("a", "{'id':1,'v':1,'op':'u','o':{'kg':4}}");
    lake.load(Lake.keyed()).orThrow();
    lake.add("b", "{'id':1,'v':3,'op':'d'}");
    lake.load().orThrow();
    rebuild(recipe("cast id as string\ncast **.kg as double")).orThrow();

    assertEquals("id: required string, v: long, op: string, o: struct<kg: double>", lake.schema());
    lake.add("c", "{'id':'1','v':2,'op':'u'}");
    assertEquals(0, lake.load().orThrow().rows().orElseThrow().kept());
  }

  @Test
  void aRebuildCastsDatesToStrings() throws IOException {
    lake.add("a", "{'day':'2026-03-01'}");
    lake.load().orThrow();
    rebuild(recipe("cast day as string")).orThrow();
    lake.add("b", "{'day':'soon'}");

    assertEquals("", Samples.findings(lake.load()));
    assertEquals("{'day':'2026-03-01'} {'day':'soon'}", lake.cat());
  }

  @Test
  void aNewKeyWithoutAnOrderWarnsOfTheRowsThatItDrops() throws IOException {
    lake.add("a", "{'id':1,'v':1}", "{'id':1,'v':2}");
    lake.load().orThrow();

    assertEquals(
        List.of("unordered-rows"),
        rebuild(Converter.builder().primaryKey(FieldPath.parse("id"))).orThrow().findings().stream()
            .map(Finding::rule)
            .toList());
  }

  @Test
  void aColumnThatOnlyTheBatchLacksIsNotSaidToBeAllNull() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load().orThrow();
    lake.table().updateSchema().addColumn("kg", Types.LongType.get()).commit();
    lake.add("b", "{'id':2}");

    assertEquals(
        "",
        Samples.findings(
            lake.load(Lake.under(Validator.builder().type(FieldPath.parse("kg"), "double")))));
  }

  @Test
  void aRecipeIsNotCalledMisspelledWhenNoFileIsNew() throws IOException {
    lake.add("a", "{'kg':4,'password':'x'}");
    lake.load(recipe("drop password")).orThrow();

    assertEquals(
        "",
        Samples.findings(
            lake.load(
                recipe("drop password")
                    .validator(
                        Validator.builder().type(FieldPath.parse("kg"), "double").build()))));
    assertEquals("kg: double", lake.schema());
  }

  private Result rebuild(Converter.Builder converter) {
    return lake.loader().converter(converter.build()).build().table().rebuild();
  }

  private static Converter.Builder recipe(String steps) {
    return Converter.builder().recipe(Recipe.parse(steps));
  }
}
