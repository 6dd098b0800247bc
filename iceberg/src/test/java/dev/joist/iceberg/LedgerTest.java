package dev.joist.iceberg;

import static dev.joist.inference.testing.Samples.findings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import dev.joist.validator.Profile;
import dev.joist.validator.Rules;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void aFileIsLoadedOnceHoweverItIsSpelledOrTouched() throws IOException {
    Path file = lake.add("m", "{'id':1}");
    lake.load();
    Files.setLastModifiedTime(file, FileTime.fromMillis(1));
    Path link = Files.createSymbolicLink(lake.directory().resolve("link"), file.getParent());
    assertEquals(
        new LoadSummary(
            "shop.orders", OptionalLong.empty(), 0, 1, List.of(), List.of(), List.of(), 0),
        LoadSummary.of(lake.loader().build().load(Input.of(link.resolve("../in/m.jsonl")))));
    lake.add("a", "{'id':2}");
    assertEquals(1, LoadSummary.of(lake.load()).filesLoaded());
    assertEquals("1 2", lake.ids());
  }

  @Test
  void aRerunReadsNoLoadedFile() throws IOException {
    Files.setLastModifiedTime(lake.add("touched", "{'id':1}"), FileTime.fromMillis(1));
    lake.load();
    lake.add("touched", "{'id':1}");
    lake.add("b", "{'id':2}");
    lake.load();
    for (String name : List.of("touched", "b")) {
      FileTime time = Files.getLastModifiedTime(lake.directory().resolve("in/" + name + ".jsonl"));
      Files.setLastModifiedTime(lake.add(name, "xxxxxxxx"), time);
    }
    assertEquals(2, LoadSummary.of(lake.load()).filesSkipped());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a.jsonl | {'id':1}~          | {'id':2}~        | 1 2 |
      a.json  | {'id':1}           | ~{'id':2}        | 1 2 |
      a.jsonl | {'id':1}           | {'id':2}~        | 1 2 |
      a.jsonl | {'id':1}~          | ~                | 1   |
      a.jsonl | {'id':1}~{'id':2,'o': | {'id':3}}~    | 1 2 |
      a.jsonl | {'id':1}~{'id':    | ~{'id':3}~       | 1 3 |
      a.jsonl | {'id':1}^~~        | {'id':'x'}~      | 1   | ?type-mismatch id @3
      a.json  | [{'id':1}]~        | [{'id':2}]~      | 1   | changed-file @1
      a.json  | {~'id':1}~         | {'id':2}~        | 1   | changed-file @1
      """)
  void aFileOfLinesThatGrewIsLoadedFromWhereItEnded(
      String name, String first, String more, String ids, String found) throws IOException {
    Converter.Builder converter =
        Converter.builder().rejects(lake.directory().resolve("bad")).maxRejects(1);
    lake.write(name, first.replace('~', '\n').replace('^', '\r'));
    lake.load(converter);
    lake.write(name, (first + more).replace('~', '\n').replace('^', '\r'));
    assertEquals(Objects.toString(found, ""), findings(lake.load(converter)));
    lake.load(converter);
    assertEquals(ids, lake.ids());
  }

  @Test
  void aChangedFileIsLoadedWholeOnlyIfThatIsAllowedByName() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load();
    lake.add("a", "{'id':2}");
    lake.add("b", "{'id':'x'}");
    assertEquals(
        "changed-file @1; ?union id @1",
        findings(lake.load(Lake.under(Validator.builder().profile(Profile.LENIENT)))));
    lake.add("b", "{'id':1}");
    assertEquals(
        "?changed-file @1; ?repeated-file @1",
        findings(lake.load(Lake.under(Validator.builder().allow("changed-file")))));
    assertEquals("1 1 2", lake.ids());
  }

  @Test
  void aCompressedFileCannotGrow() throws IOException {
    Path file =
        Files.write(lake.write("a.jsonl.gz", ""), Archives.gzip("{\"id\":1}\n".getBytes(UTF_8)));
    lake.load();
    Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);
    assertEquals("changed-file @1", findings(lake.load()));
  }

  @Test
  void eachMemberOfAnArchiveIsAFile() throws IOException {
    Path file = lake.directory().resolve("in.tar.gz");
    Files.write(file, Archives.gzip(Archives.tar("c.json", "{\"id\":1}", "c.json", "{\"id\":2}")));
    lake.loader().build().load(Input.of(file)).orThrow();
    Files.write(
        file,
        Archives.gzip(
            Archives.tar(
                "d.json",
                "{\"id\":4}",
                "c.json",
                "{\"id\":1}",
                "c.json",
                "{\"id\":2}",
                "a.json",
                "{\"id\":3}")));
    assertEquals(2, LoadSummary.of(lake.loader().build().load(Input.of(file))).filesSkipped());
    assertEquals("1 2 3 4", lake.ids());
  }

  @Test
  void aLoadedArchiveIsReopenedOnlyWhenOtherMembersAreSelected() throws IOException {
    Path file = lake.directory().resolve("in.zip");
    byte[] archive = Archives.zip("a.json", "{\"id\":1}", "b.txt", "{\"id\":2}");
    FileTime time = Files.getLastModifiedTime(Files.write(file, archive));
    lake.loader().build().load(Input.of(file)).orThrow();

    Files.setLastModifiedTime(Files.write(file, new byte[archive.length]), time);
    Result rerun = lake.loader().build().load(Input.of(file));
    assertEquals(List.of(true, 1), List.of(rerun.ok(), LoadSummary.of(rerun).filesSkipped()));

    Files.setLastModifiedTime(Files.write(file, archive), time);
    lake.loader()
        .build()
        .load(Input.builder().path(file).include("*.json").include("*.txt").build())
        .orThrow();
    assertEquals("1 2", lake.ids());
  }

  @Test
  void aStreamIsSkippedOnlyIfItsBatchIdWasLoaded() {
    Loader loader = lake.loader().build();
    for (String batch : List.of("a\"\n", "a\"\n", "b")) {
      loader.load(Samples.json("{\"id\":1}"), batch).orThrow();
    }
    loader.load(Samples.json("{\"id\":2}")).orThrow();
    loader.load(Samples.json("{\"id\":2}")).orThrow();
    assertEquals("1 1 2 2", lake.ids());
    assertThrows(JoistException.class, () -> loader.load(Samples.json("{\"id\":1}"), ""));
  }

  @Test
  void rejectsCannotGoBelowANewDirectoryThatAGlobWouldMatch() throws IOException {
    Path landing = lake.add("a", "{'id':1}").getParent();
    Input input = Input.builder().glob(landing.getParent() + "/*/*").build();
    Path matched = lake.directory().resolve("new/day");
    Loader visible =
        lake.loader()
            .dryRun(true)
            .converter(Converter.builder().rejects(matched.resolve("bad")).build())
            .build();
    Loader hidden =
        lake.loader()
            .dryRun(true)
            .converter(Converter.builder().rejects(matched.resolve("_bad")).build())
            .build();
    assertTrue(
        assertThrows(JoistException.class, () -> visible.load(input))
            .getMessage()
            .startsWith("the next run would read"));
    assertTrue(hidden.load(input).ok());
  }

  @Test
  void whatLoadsWriteIsNoInputAndAnEmptyDirectoryIsNothingNew() throws IOException {
    Loader loader =
        lake.loader()
            .converter(
                Converter.builder().rejects(lake.directory().resolve("_bad")).maxRejects(1).build())
            .build();
    assertTrue(loader.load(Input.of(lake.directory())).ok());
    lake.add("a", "{'id':1}");
    assertTrue(
        lake.refusal(Converter.builder().rejects(lake.directory().resolve("in/bad")))
            .startsWith("the next run would read"));
    lake.add("a", "{'id':1}", "{");
    loader.load(Input.of(lake.directory())).orThrow();
    assertEquals(0, LoadSummary.of(loader.load(Input.of(lake.directory()))).filesLoaded());
    assertThrows(
        JoistException.class, () -> loader.load(Input.of(lake.directory().resolve("gone"))));
  }

  @Test
  void aRollbackIsSeenEvenAfterItsSnapshotsHaveExpired() throws IOException {
    lake.add("a", "{'id':1}");
    long first = LoadSummary.of(lake.load()).snapshot().orElseThrow();
    lake.add("b", "{'id':2}");
    lake.load();
    Table table = lake.table();
    table.manageSnapshots().rollbackTo(first).commit();
    commitAndExpireAsAnotherEngine(table);
    assertEquals(1, LoadSummary.of(lake.load()).filesLoaded());
    assertEquals("1 2", lake.ids());
  }

  @Test
  void aFileStaysLoadedAfterItsSnapshotAndOldMetadataAreGone() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load();
    Table table = lake.table();
    table.updateProperties().set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "1").commit();
    commitAndExpireAsAnotherEngine(table);
    table.updateProperties().set("any", "thing").commit();
    assertEquals(1, LoadSummary.of(lake.load()).filesSkipped());
  }

  @Test
  void aCherryPickedFileThatIsTouchedIsLoadedAgainAfterARollback() throws IOException {
    lake.add("1", "{'id':1}");
    long first = LoadSummary.of(lake.load()).snapshot().orElseThrow();
    Path skippedOver = lake.add("2", "{'id':2}");
    lake.load();
    Path picked = lake.add("3", "{'id':3}");
    long third = LoadSummary.of(lake.load()).snapshot().orElseThrow();
    Files.delete(skippedOver);
    lake.table().manageSnapshots().rollbackTo(first).commit();
    lake.table().manageSnapshots().cherrypick(third).commit();
    Files.setLastModifiedTime(picked, FileTime.fromMillis(1_000_000));
    lake.load();
    lake.table().manageSnapshots().rollbackTo(first).commit();
    lake.load();
    assertEquals("1 3", lake.ids());
  }

  @Test
  void aLoadThatIsCherryPickedCountsFromThenOn() throws IOException {
    List<Long> snapshots = new ArrayList<>();
    for (int id = 1; id <= 3; id++) {
      lake.add("" + id, "{'id':" + id + "}");
      snapshots.add(LoadSummary.of(lake.load()).snapshot().orElseThrow());
    }
    lake.table().manageSnapshots().rollbackTo(snapshots.get(0)).commit();
    lake.table().manageSnapshots().cherrypick(snapshots.get(2)).commit();
    lake.load();
    lake.load();
    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void aTableThatIsReplacedKeepsItsLoadsUnlessItStartsEmpty() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load();
    Transaction replacing =
        lake.catalog().buildTable(Lake.NAME, lake.table().schema()).replaceTransaction();
    replacing
        .newAppend()
        .appendFile(lake.table().newScan().planFiles().iterator().next().file())
        .commit();
    replacing.commitTransaction();
    assertEquals(0, LoadSummary.of(lake.load()).filesLoaded());
    lake.catalog()
        .buildTable(Lake.NAME, lake.table().schema())
        .replaceTransaction()
        .commitTransaction();
    lake.load();
    assertEquals("1", lake.ids());
  }

  @Test
  void aNewTableTakesNoDirectoryThatAnotherUses() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load();
    assertThrows(
        JoistException.class,
        () -> lake.loader().table("shop.orders.inner").build().load(lake.landing()));
    lake.catalog().renameTable(Lake.NAME, TableIdentifier.of("shop", "old"));
    assertTrue(lake.refusal(Converter.builder()).contains("shop.old"));
    lake.catalog().dropTable(TableIdentifier.of("shop", "old"), false);
    lake.load();
    assertEquals("1", lake.ids());
  }

  @Test
  void aSnapshotThatIsMadeCurrentAgainBringsItsLoadsBack() throws IOException {
    lake.add("a", "{'id':1}");
    long first = LoadSummary.of(lake.load()).snapshot().orElseThrow();
    Path second = lake.add("b", "{'id':2}");
    long undone = LoadSummary.of(lake.load()).snapshot().orElseThrow();
    lake.table().manageSnapshots().rollbackTo(first).commit();
    lake.loader().build().load(Input.of(lake.add("c", "{'id':3}"))).orThrow();
    lake.table().manageSnapshots().setCurrentSnapshot(undone).commit();
    assertEquals(0, LoadSummary.of(lake.loader().build().load(Input.of(second))).filesLoaded());
    lake.load();
    assertEquals("1 2 3", lake.ids());
  }

  @ParameterizedTest
  @CsvSource({
    "missing, is missing",
    "cut, is damaged",
    "emptied, is damaged",
    "flipped, is damaged",
    "purged, is missing or lacks the latest load",
    "unset, lacks the load",
    "later, has version 3",
    "garbled, is damaged"
  })
  void aLedgerThatCannotBeReadStopsTheLoad(String damage, String cause) throws IOException {
    lake.add("a", "{'id':1}");
    lake.load();
    Path file = lake.ledgerFiles(".parquet").get(0);
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case "missing" -> Files.delete(file);
      case "cut" -> Files.write(file, Arrays.copyOf(bytes, bytes.length - 3));
      case "emptied" -> Files.write(file, new byte[0]);
      case "flipped" -> {
        bytes[40] ^= 1;
        Files.write(file, bytes);
      }
      case "purged" -> {
        lake.catalog().dropTable(Lake.LEDGER, /* purge= */ false);
        PathUtils.deleteDirectory(file.getParent().getParent());
      }
      case "unset" -> lake.table().updateProperties().remove("joist.ledger").commit();
      default ->
          lake.table()
              .updateProperties()
              .set("joist.ledger", damage.equals("later") ? "{\"version\":3}" : "{")
              .commit();
    }
    String refusal = lake.refusal(Converter.builder());
    assertTrue(refusal.startsWith("cannot read the ledger") && refusal.contains(cause), refusal);
    assertEquals("1", lake.ids());
  }

  @Test
  void aCopyOfAWarehouseDoesNotWriteToTheOriginal(@TempDir Path elsewhere) throws IOException {
    lake.add("a", "{'id':1}");
    lake.load();
    PathUtils.copyDirectory(lake.directory(), elsewhere);
    assertTrue(new Lake(elsewhere).refusal(Converter.builder()).contains("is a copy"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"changed-file", "repeated-file"})
  void theBadExampleOfALedgerRuleBreaksItAndTheGoodExampleDoesNot(String name) throws IOException {
    RuleDoc.Example example = Rules.named(name).example();
    for (String text : List.of(example.bad(), example.good())) {
      Lake own = new Lake(Files.createTempDirectory(lake.directory(), "example"));
      String[] parts = text.split("\n\\(.*\\)\n", -1);
      own.add("a", parts[0]);
      own.load();
      own.add(text.contains("next file") ? "b" : "a", parts[1]);
      assertEquals(
          text.equals(example.bad()) ? List.of(name) : List.of(),
          own.load().findings().stream().map(Finding::rule).toList());
    }
  }

  private static void commitAndExpireAsAnotherEngine(Table table) {
    table.newAppend().commit();
    table.newAppend().commit();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
  }
}
