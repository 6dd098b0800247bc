package dev.joist.iceberg;

import static dev.joist.inference.testing.Samples.findings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Archives;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which moved, copied or rotated files are recognized as already loaded. */
class MovedFilesTest {
  private Lake lake;
  private Path landing;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
    landing = directory.resolve("in");
  }

  @ParameterizedTest
  @CsvSource({
    "app.jsonl,      app.jsonl.1,             1",
    "app.jsonl,      app.jsonl.gz,            1",
    "app.jsonl,      app-0301.jsonl,          1",
    "app.jsonl,      old/app.jsonl-20260301.gz, 1",
    "app.jsonl.1,    app.jsonl.2.gz,          1",
    "app.jsonl,      app.jsonl.2026-03-01_10, 1",
    "app.jsonl.1,    app.jsonl-20260301,      1",
    "app.jsonl.gz,   app-0301.jsonl.gz,       1",
    "app.jsonl.2,    app.jsonl.1,             1 1",
    "beat-001.jsonl, beat-002.jsonl,          1 1",
    "part1.jsonl,    part10.jsonl,            1 1",
    "app.jsonl,      apple.jsonl.gz,          1 1",
    "app.jsonl.gz,   other.jsonl,             1 1",
    "data.jsonl,     later/data.jsonl,        1 1"
  })
  void aFileWithTheTextOfADeletedFileCountsAsLoadedOnlyIfTheirNamesAreRelated(
      String loaded, String next, String ids) throws IOException {
    Path first = Files.setLastModifiedTime(save(loaded, "{'id':1}\n"), FileTime.fromMillis(1));
    lake.load();
    Files.delete(first);
    save(next, "{'id':1}\n");

    assertEquals(ids.equals("1") ? "" : "?repeated-file @1", findings(lake.load()));
    assertEquals(ids, lake.ids());
  }

  @ParameterizedTest
  @CsvSource({
    "app.jsonl.10.gz, app.jsonl.2",
    "app.2.jsonl, app.1.jsonl",
    "app.1.jsonl, app.2.jsonl",
    "app.jsonl-20260301, app.jsonl-20260302",
    "app_0301.jsonl, app_0302.jsonl"
  })
  void theFilesOfALogAreReadOldestFirst(String oldest, String older) throws IOException {
    save("app.jsonl", "{'id':0,'v':0}\n");
    lake.load(Converter.builder().primaryKey(FieldPath.parse("id")));
    Files.setLastModifiedTime(
        save(oldest, "{'id':0,'v':0}\n{'id':1,'v':1}\n{'id':2,'v':1}\n"), FileTime.fromMillis(1));
    Files.setLastModifiedTime(
        save(older, "{'id':1,'v':2}\n{'id':2,'v':2}\n"), FileTime.fromMillis(2));
    save("app.jsonl", "{'id':2,'v':3}\n");
    lake.load();
    assertEquals("0 2 3", lake.query("SELECT v FROM t ORDER BY id"));
  }

  @ParameterizedTest
  @CsvSource({"data.jsonl, data_2.jsonl", "app.jsonl, app.jsonl.1"})
  void aNumberedFileThatIsEditedWhileNothingIsRotatedHasChanged(String first, String numbered)
      throws IOException {
    save(first, "{'id':1}\n");
    save(numbered, "{'id':2}\n{'id':3}\n");
    lake.load();
    save(numbered, "{'id':2}\n{'id':33}\n");
    assertEquals("changed-file @1", findings(lake.load()));
  }

  @Test
  void aLogThatKeepsOneGenerationIsLoadedWhole() throws IOException {
    for (int id = 1; id <= 3; id++) {
      Files.move(
          save("app.jsonl", "{'id':" + id + "}\n"),
          landing.resolve("app.jsonl.1"),
          StandardCopyOption.REPLACE_EXISTING);
      Files.setLastModifiedTime(save("app.jsonl", ""), FileTime.fromMillis(id));
      assertEquals("", findings(lake.load()));
    }
    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void underARestCatalogAMoveIsASnapshotSoThatItCannotOverwriteAnotherLoadersLedger()
      throws Exception {
    try (RestServer server = new RestServer(lake)) {
      Path log = save("app.jsonl", "{'id':1}\n");
      server.loader().build().load(lake.landing()).orThrow();
      Files.move(log, landing.resolve("app.jsonl.1"));
      server.loader().build().load(lake.landing()).orThrow();
      server.loader().build().load(lake.landing()).orThrow();
    }
    assertEquals(2, lake.table().history().size());
    assertEquals("1", lake.ids());
  }

  @Test
  void aCopyIsARepeatWhileTheLoadedFileIsStillThere() throws IOException {
    save("app.jsonl", "{'id':1}\n");
    lake.load();
    save("app.jsonl.gz", "{'id':1}\n");
    assertEquals("?repeated-file @1", findings(lake.load()));
  }

  @Test
  void aFileMustStartWithAllThatWasLoadedAndNotJustItsFirstPart() throws IOException {
    save("app.jsonl", "{'id':1}\n");
    lake.load();
    Path log = save("app.jsonl", "{'id':1}\n{'id':2}\n");
    lake.load();
    Files.delete(log);
    save("app.jsonl.1", "{'id':1}\n{'id':3}\n");
    lake.load();
    assertEquals("1 1 2 3", lake.ids());
  }

  @Test
  void aMoveIsRecordedWithoutASnapshotAndFreesTheOldName() throws IOException {
    Path log = save("app.jsonl", "{'id':1}\n");
    lake.load();
    Path rotated = Files.move(log, landing.resolve("app.jsonl.1"));
    assertEquals(OptionalLong.empty(), LoadSummary.of(lake.load()).snapshot());
    Files.delete(rotated);
    save("app.jsonl", "{'id':1}\n");
    lake.load();
    assertEquals("1 1", lake.ids());
  }

  @Test
  void aLogThatGrewIsKnownByTheFilesThatMovedWithIt() throws IOException {
    save("done/a.jsonl", "{'id':1}\n");
    save("live/app.jsonl", "{'id':2}\n");
    Files.write(landing.resolve("b.zip"), Archives.zip("b.jsonl", "{\"id\":3}"));
    lake.loader()
        .build()
        .load(Input.builder().path(landing).path(landing.resolve("b.zip")).build())
        .orThrow();
    landing = Files.move(landing, landing.resolveSibling("mounted"));
    save("live/app.jsonl", "{'id':2}\n{'id':4}\n");

    Result result =
        lake.loader()
            .build()
            .load(Input.builder().path(landing).path(landing.resolve("b.zip")).build());
    assertEquals("", findings(result));
    assertEquals("1 2 3 4", lake.ids());
  }

  @Test
  void aLoneLogThatWasMovedAndGrewIsLoadedWithAWarning() throws IOException {
    Files.setLastModifiedTime(save("app.jsonl", "{'id':1}\n"), FileTime.fromMillis(1));
    lake.load();
    landing = Files.move(landing, landing.resolveSibling("mounted"));
    save("app.jsonl", "{'id':1}\n{'id':2}\n");
    assertEquals("?repeated-file @1", findings(lake.loader().build().load(Input.of(landing))));
  }

  @Test
  void generationsOfTheSameSizeAndTimeAreToldApart() throws IOException {
    Path older =
        Files.setLastModifiedTime(save("app.jsonl.1", "{'id':1}\n"), FileTime.fromMillis(1));
    Path log = Files.setLastModifiedTime(save("app.jsonl", "{'id':2}\n"), FileTime.fromMillis(1));
    lake.load();
    Files.move(older, landing.resolve("app.jsonl.2"));
    Files.move(log, older);
    Files.setLastModifiedTime(save("app.jsonl", "{'id':3}\n"), FileTime.fromMillis(1));
    lake.load();
    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void aLogThatWasLoadedWholeAfterEachRotationIsNotLoadedAgainUnderItsRotatedNames()
      throws IOException {
    for (int id = 1; id <= 2; id++) {
      save("app.jsonl", "{'id':" + id + "}\n");
      lake.load(Lake.under(Validator.builder().allow("changed-file")));
    }
    save("app.jsonl.1", "{'id':1}\n");
    lake.load();
    assertEquals("1 2", lake.ids());
  }

  @Test
  void theOverwrittenTextOfALogIsKnownHoweverOftenTheLogWasLoadedSince() throws IOException {
    Loader loader =
        lake.loader()
            .converter(Lake.under(Validator.builder().allow("changed-file")).build())
            .build();
    save("app.jsonl", "{'id':-2}\n");
    loader.load(lake.landing()).orThrow();
    StringBuilder text = new StringBuilder();
    for (int id = 0; id < 101; id++) {
      save("app.jsonl", text.append("{'id':" + id + "}\n").toString());
      loader.load(lake.landing()).orThrow();
    }
    save("app.jsonl.1", "{'id':-2}\n{'id':-1}\n");
    lake.load();
    assertEquals("-2 -1", lake.query("SELECT id FROM t WHERE id < 0 ORDER BY id"));
  }

  @Test
  void aLogsNameLeadsToItsNumberedFilesButNotToEveryDatedOne() throws IOException {
    save("app.20260301.jsonl", "{'id':1}\n");
    save("app.jsonl.1", "{'id':2}\n");
    lake.load();
    assertEquals(
        "log/app.jsonl",
        lake.query(
            lake.catalog().loadTable(Lake.LEDGER),
            "SELECT lookup FROM t WHERE lookup LIKE 'log/%'"));
  }

  @Test
  void followHoldsANewLogBackUntilItsRotatedFileHasSettled() throws IOException {
    save("app.jsonl", "{'id':1}\n");
    lake.load();
    Files.setLastModifiedTime(save("app.jsonl", "{'id':3}\n"), FileTime.fromMillis(1));
    Files.setLastModifiedTime(
        save("app.jsonl.1", "{'id':1}\n{'id':2}\n"), FileTime.from(Instant.now().plusSeconds(60)));

    assertThrows(
        CancellationException.class,
        () ->
            lake.loader()
                .build()
                .follow(
                    lake.landing(),
                    Duration.ofMillis(1),
                    loaded -> Thread.currentThread().interrupt()));
    assertTrue(Thread.interrupted());
    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void aLoaderThatReadALogBeforeItsRotationDoesNotDoubleWhatAnotherLoadedAfterIt()
      throws IOException, SQLException {
    save("first.jsonl", "{'id':1}\n");
    lake.load();
    Path log = save("app.jsonl", "{'id':2}\n");
    try (Faults faults = new Faults()) {
      Loader slow = lake.loader(faults, Converter.builder());
      faults.beforeCommit(
          () -> {
            Uncheck.run(() -> Files.move(log, landing.resolve("app.jsonl.1")));
            lake.load();
          });
      String refusal =
          assertThrows(JoistException.class, () -> slow.load(lake.landing())).getMessage();
      assertTrue(refusal.contains("app.jsonl: no such file"), refusal);
    }
    assertEquals("1 2", lake.ids());
  }

  @Test
  void aDirectoryWhoseFilesWereNeverTakenIsRefusedButNotOneThatIsBetweenBatches()
      throws IOException {
    save("stream-1-2026-03-01-10-00-00", "{'id':1}\n");
    assertTrue(lake.refusal(Converter.builder()).contains("Input.Builder.include"));
    Path batch = save("a.jsonl", "{'id':1}\n");
    lake.load();
    Files.delete(batch);
    assertTrue(lake.load().ok());
  }

  @Test
  void followSaysOnceThatItTakesNoFileAndWaits() throws IOException {
    save("stream-1", "{'id':1}\n");
    List<String> causes = new ArrayList<>();
    Loader.Listener listener =
        new Loader.Listener() {
          @Override
          public void loaded(Result result) {
            Thread.currentThread().interrupt();
          }

          @Override
          public void waiting(String cause) {
            causes.add(cause);
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
                .execute(() -> Uncheck.run(() -> save("a.jsonl", "{'id':2}\n")));
          }
        };
    assertThrows(
        CancellationException.class,
        () -> lake.loader().build().follow(lake.landing(), Duration.ofMillis(1), listener));
    assertTrue(Thread.interrupted());
    assertEquals(1, causes.size());
    assertEquals("2", lake.ids());
  }

  private Path save(String name, String text) throws IOException {
    byte[] bytes = text.replace('\'', '"').getBytes(UTF_8);
    Files.createDirectories(landing.resolve(name).getParent());
    return Files.write(landing.resolve(name), name.endsWith(".gz") ? Archives.gzip(bytes) : bytes);
  }
}
