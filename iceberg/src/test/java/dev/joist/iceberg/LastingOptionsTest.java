package dev.joist.iceberg;

import static dev.joist.inference.testing.Samples.findings;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.Recipe;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table remembers the options without which a later load would store other rows. */
class LastingOptionsTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void aTableThatWasLoadedWithARecipeNeedsOneOrTheConsentToGoWithout() throws IOException {
    lake.add("a", "{'id':1,'password':'x'}");
    lake.loader().build().load(Recipe.parse("drop password").applyTo(lake.landing())).orThrow();
    lake.add("b", "{'id':2,'password':'y'}");
    assertTrue(lake.refusal(Converter.builder()).contains("Loader.Builder.noRecipe(true)"));

    lake.loader().noRecipe(true).build().load(lake.landing()).orThrow();
    assertEquals("{'id':1} {'id':2,'password':'y'}", lake.rows());
    assertTrue(
        lake.refusal(Converter.builder()).contains("Loader.Builder.noRecipe(true)"),
        "the consent holds for one load");
  }

  @Test
  void aChangeOfRecipeStepsIsNotedOnceAndAChangeOfRecipeCommentsNever() throws IOException {
    List<Integer> notes = new ArrayList<>();
    for (String recipe :
        List.of("set n = 1", "# why\r\nset n = 1  \r\n", "set n = 2", "set n = 2")) {
      lake.add("" + notes.size(), "{'id':" + notes.size() + "}");
      notes.add(lake.load(Converter.builder().recipe(Recipe.parse(recipe))).notes().size());
    }
    assertEquals(List.of(0, 0, 1, 0), notes);
  }

  @Test
  void optionsAreRememberedFromALoadWithNothingNewButNotFromADryRun() throws IOException {
    lake.add("a", "{'id':1}", "{'id':2}");
    lake.load(Converter.builder().primaryKey(FieldPath.parse("id")));
    lake.load(Lake.under(Validator.builder().normalizeTimes(true)).deleteWhen("gone"));
    lake.loader()
        .converter(Lake.under(Validator.builder().dates(false)).build())
        .dryRun(true)
        .build()
        .load(lake.landing())
        .orThrow();
    assertEquals(1, lake.table().history().size());

    lake.add("b", "{'id':1,'gone':true}", "{'id':3,'at':'2026-03-01T10:00:00.123456789+01:00'}");
    assertEquals("", findings(lake.load()));
    assertEquals("2 3", lake.ids());
    assertEquals("timestamptz", lake.table().schema().findType("at").toString());
  }

  @Test
  void theTableRemembersTheNoDatesOption() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load(Lake.under(Validator.builder().dates(false)));
    lake.add("b", "{'id':2,'day':'2026-03-01','at':'2026-03-01T10:00:00+01:00'}");
    assertEquals("", findings(lake.load()));
    assertEquals("string", lake.table().schema().findType("day").toString());
  }

  @Test
  void anEmptyPropertyMakesTheTableForgetItsOptionsFromThatLoadOn() throws IOException {
    lake.add("a", "{'id':1,'pin':1}");
    lake.load(
        Lake.under(Validator.builder().dates(false))
            .recipe(Recipe.parse("drop pin"))
            .primaryKey(FieldPath.parse("id"))
            .deleteWhen("gone"));
    List<String> options = List.of("joist.delete-when", "joist.no-dates", "joist.recipe");
    Loader.Builder forgetting = lake.loader();
    options.forEach(option -> forgetting.tableProperty(option, ""));

    lake.add("b", "{'id':2,'gone':true,'day':'2026-03-01'}");
    forgetting.build().load(lake.landing()).orThrow();
    lake.add("c", "{'id':3,'gone':true}");
    lake.load().orThrow();

    assertEquals("1 2 3", lake.ids());
    assertEquals("date", lake.table().schema().findType("day").toString());
    assertEquals(
        List.of(), options.stream().filter(lake.table().properties()::containsKey).toList());
  }

  @Test
  void aRemovedPropertyStaysAwayThoughEachLoadGivesItsOption() throws IOException {
    Converter deleting =
        Converter.builder().primaryKey(FieldPath.parse("id")).deleteWhen("gone").build();
    lake.add("a", "{'id':1}");
    lake.loader().converter(deleting).build().load(lake.landing()).orThrow();
    Loader forgetting =
        lake.loader().converter(deleting).tableProperty("joist.delete-when", "").build();

    for (int load = 0; load < 2; load++) {
      forgetting.load(lake.landing()).orThrow();
      assertFalse(lake.table().properties().containsKey("joist.delete-when"));
    }
  }

  @Test
  void anEmptyValueKeepsAPropertyOffANewTableAndRemovesItInACompaction() throws IOException {
    lake.add("a", "{'id':1}");
    lake.loader()
        .tableProperty("owner", "")
        .tableProperty("comment", "old")
        .build()
        .load(lake.landing())
        .orThrow();
    assertFalse(lake.table().properties().containsKey("owner"));
    assertEquals("old", lake.table().properties().get("comment"));

    lake.loader().tableProperty("comment", "").build().table().compact();
    assertFalse(lake.table().properties().containsKey("comment"));
  }

  @Test
  void aConditionThatDoesNotParseIsNotRemembered() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load(Converter.builder().primaryKey(FieldPath.parse("id")));
    assertTrue(
        lake.refusal(Converter.builder().deleteWhen("gone ="))
            .contains("Converter.Builder.deleteWhen"));
    assertTrue(lake.load().ok());
  }

  @Test
  void versionsWithinOneMicrosecondHaveTheSameWinnerInOneLoadAndInTwo(@TempDir Path other)
      throws IOException {
    Converter.Builder converter =
        Lake.under(Validator.builder().normalizeTimes(true))
            .primaryKey(FieldPath.parse("id"))
            .orderBy(FieldPath.parse("at"));
    Lake atOnce = new Lake(other);
    for (int nanos : List.of(900, 100)) {
      for (Lake each : List.of(lake, atOnce)) {
        each.add(
            "" + (1_000 - nanos),
            "{'id':1,'at':'2026-03-01T10:00:00.000000" + nanos + "Z','n':" + nanos + "}");
      }
      lake.load(converter);
    }
    atOnce.load(converter);
    assertEquals(
        List.of("100", "100"),
        List.of(lake.query("SELECT n FROM t"), atOnce.query("SELECT n FROM t")));
  }

  @Test
  void rejectsUnderARecipeAreTheOwnersAndNeverLieInTheWarehouse() throws IOException, SQLException {
    lake.add("a", "{'id':1,'password':'x'}", "{'id':2,'password':'y'");
    Path rejects = lake.directory().resolve("bad");
    try (Faults faults = new Faults()) {
      Loader loader =
          lake.loader(
              faults,
              Converter.builder()
                  .recipe(Recipe.parse("drop password"))
                  .rejects(rejects)
                  .maxRejects(1));
      faults.beforeCommit(() -> assertEquals(List.of(), Uncheck.get(() -> lake.files(".rejects"))));
      loader.load(lake.landing()).orThrow();
    }
    try (Stream<Path> files = Files.list(rejects)) {
      assertEquals(
          List.of("rw-------"),
          files
              .map(
                  file ->
                      PosixFilePermissions.toString(
                          Uncheck.get(() -> Files.getPosixFilePermissions(file))))
              .toList());
    }
  }
}
