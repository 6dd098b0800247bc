package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.converter.Converter;
import dev.joist.core.storage.LocalStorage;
import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.recipe.Recipe;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void aRestCatalogTakesNewTablesColumnsAndUpserts() throws Exception {
    try (RestServer server = new RestServer(lake)) {
      checkLoads(server.loader(), lake);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 504, 409, 400})
  void aSuccessfulRestCommitIsNotRepeatedWhateverStatusAnswersIt(int status) throws Exception {
    try (RestServer server = new RestServer(lake)) {
      for (int id = 1; id <= 2; id++) {
        server.nextCommitSays.set(status);
        Result result = server.loader().build().load(Samples.json("{\"id\":" + id + "}"));
        assertEquals(
            lake.table().currentSnapshot().snapshotId(),
            LoadSummary.of(result).snapshot().orElseThrow());
      }
      assertEquals("1 2", lake.ids());
    }
  }

  @Test
  void aTokenThatAServerRepeatsIsNotShown() throws Exception {
    try (RestServer server = new RestServer(lake)) {
      String trace = traceOf(server.loader().catalogProperty("token", "wrong-one"));
      assertTrue(
          trace.contains("cannot use the catalog of shop.orders")
              && trace.contains("not for Bearer ***")
              && !trace.contains("wrong-one"),
          trace);
    }
  }

  @Test
  void aPasswordInACatalogUriIsNotShown() {
    String trace =
        traceOf(lake.loader().catalog("jdbc:nosuch://me:hunter2@127.0.0.1/db?sslpassword=hunter3"));
    assertTrue(trace.contains("No suitable driver") && !trace.contains("hunter"), trace);
  }

  @Test
  void aUrlEncodedSecretIsNotShown() {
    assertEquals(
        "client_secret=***",
        new Address("http://127.0.0.1", Map.of("credential", "me:a+b/c"), null, "t")
            .withoutSecrets("client_secret=a%2Bb%2Fc"));
  }

  @Test
  void aPostgresCatalogTakesNewTablesColumnsAndUpserts(@TempDir Path directory) throws IOException {
    if (Postgres.find().isEmpty()) {
      System.err.println(
          "Skipped the test of a PostgreSQL catalog, since initdb is not installed.");
    }
    assumeTrue(Postgres.find().isPresent());
    try (Postgres server = Postgres.start(Postgres.find().orElseThrow(), directory)) {
      Loader.Builder loader = lake.loader().catalog(server.uri());
      assertTrue(
          traceOf(loader.catalogProperty("jdbc.password", "wrong"))
              .contains("password authentication failed"));
      checkLoads(
          loader.catalogProperty("jdbc.password", Postgres.PASSWORD),
          new Lake(
              lake.directory(),
              LocalStorage.HERE,
              server.uri() + "&password=" + Postgres.PASSWORD));
      assertFalse(Files.exists(lake.directory().resolve("lake/catalog.db")));
    }
  }

  @Test
  void aWarehouseCanHaveAnyName() throws IOException {
    Lake odd = new Lake(Files.createDirectory(lake.directory().resolve("a b%41#é?x=1")));
    odd.add("a", "{'id':1}");
    odd.load();
    assertEquals(1, LoadSummary.of(odd.load()).filesSkipped());
    assertEquals(
        List.of(1, 1), List.of(odd.files("catalog.db").size(), odd.files(".parquet").size()));
  }

  @Test
  void followWaitsForAFileToSettleOutlastsTheCatalogAndStopsAtABadBatch() throws Exception {
    Files.setLastModifiedTime(lake.add("a", "{'id':1}"), FileTime.fromMillis(1));
    lake.write("empty.jsonl", "");
    List<String> events = new ArrayList<>();
    try (RestServer server = new RestServer(lake)) {
      Result last =
          server
              .loader()
              .build()
              .follow(
                  lake.landing(),
                  Duration.ofMillis(1),
                  new Loader.Listener() {
                    @Override
                    public void loaded(Result result) {
                      events.add(lake.ids());
                      server.away.set(events.size() == 1);
                      Uncheck.run(
                          () ->
                              lake.write(
                                  "b.json",
                                  events.size() == 1 ? "{'id':" : "{'id':2}\n{'id':'x'}"));
                    }

                    @Override
                    public void away(JoistException cause) {
                      events.add("away");
                      server.away.set(false);
                      Uncheck.run(() -> lake.write("b.json", "{'id':2}"));
                    }
                  });
      assertEquals(List.of("1", "away", "1 2"), events);
      assertEquals("type-mismatch id @2", Samples.findings(last));
    }
  }

  @Test
  void followEndsWhenItsThreadIsInterrupted() throws IOException {
    lake.add("a", "{'id':1}");
    assertThrows(
        CancellationException.class,
        () ->
            lake.loader()
                .build()
                .follow(
                    lake.landing(),
                    Duration.ofMillis(1),
                    result -> Thread.currentThread().interrupt()));
    assertTrue(Thread.interrupted());
    assertEquals("1", lake.ids());
  }

  @Test
  void followMakesNoNewTableWhileItsWarehouseIsAway() throws IOException {
    lake.add("a", "{'id':1}");
    Path warehouse = lake.directory().resolve("lake");
    Path away = lake.directory().resolve("away");
    AtomicInteger misses = new AtomicInteger();
    Result last =
        lake.loader()
            .build()
            .follow(
                lake.landing(),
                Duration.ofMillis(1),
                new Loader.Listener() {
                  @Override
                  public void loaded(Result result) {
                    Uncheck.run(() -> Files.move(warehouse, away));
                    Uncheck.run(() -> lake.add("b", "{'id':'x'}"));
                  }

                  @Override
                  public void away(JoistException cause) {
                    if (misses.incrementAndGet() == 3) {
                      Uncheck.run(() -> Files.move(away, warehouse));
                    }
                  }
                });
    assertEquals("type-mismatch id @1", Samples.findings(last));
  }

  private static void checkLoads(Loader.Builder builder, Lake lake) throws IOException {
    Loader loader = builder.converter(Lake.keyed().partitionBy("op").build()).build();
    lake.add("a", "{'id':1,'v':1,'op':'u','l':[{'a':1}]}", "{'id':2,'v':1,'op':'u'}");
    loader.load(lake.landing()).orThrow();
    lake.add("b", "{'id':1,'v':2,'op':'u','new':true}", "{'id':2,'v':2,'op':'d'}");
    loader.load(lake.landing()).orThrow();
    assertEquals(2, LoadSummary.of(loader.load(lake.landing())).filesSkipped());
    assertEquals("{'id':1,'v':2,'op':'u','new':true}", lake.rows());
    checkRepairs(builder, loader, lake);
  }

  /**
   * A REST catalog replays each change of the schema and the partitioning, so it must accept them
   * too.
   */
  private static void checkRepairs(Loader.Builder builder, Loader loader, Lake lake)
      throws IOException {
    lake.add("c", "{'id':3,'v':1,'op':'u','l':[{'a':2}]}");
    long snapshot = LoadSummary.of(loader.load(lake.landing()).orThrow()).snapshot().orElseThrow();
    String before = lake.rows();
    lake.add("d", "{'id':4,'v':1,'op':'u','l':[{'a':0.5}]}");
    loader.load(lake.landing()).orThrow();
    builder
        .converter(
            Converter.builder()
                .recipe(Recipe.parse("cast id as string"))
                .partitionBy("bucket(2, id)")
                .build())
        .build()
        .table()
        .rebuild()
        .orThrow();
    assertEquals("VARCHAR 2.5", lake.query("SELECT min(typeof(id)) || ' ' || sum(l[1].a) FROM t"));

    loader.table().rollback(snapshot);
    assertEquals(before, lake.rows());
    assertEquals(1, LoadSummary.of(loader.load(lake.landing()).orThrow()).filesLoaded());
  }

  private static String traceOf(Loader.Builder loader) {
    return ExceptionUtils.getStackTrace(
        assertThrows(JoistException.class, () -> loader.build().load(Samples.json("{\"id\":1}"))));
  }
}
