package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads into imitations of the catalogs that people have. See {@link HostedCatalog}. */
class HostedCatalogTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void glueTakesATableBelowItsDatabase() throws Exception {
    try (HostedCatalog.Glue glue = glueWithADatabase()) {
      checkLifeOfATable(glue.signing());
      assertEquals(
          List.of(glue.bucket.uri("db/orders"), glue.bucket.uri("db/orders_joist_ledger")),
          Stream.of(Lake.NAME, Lake.LEDGER)
              .map(name -> glue.tables.loadTable(name).location())
              .toList());
      assertFalse(glue.tables.loadTable(Lake.NAME).properties().containsKey("joist.placeholder"));
    }
  }

  @Test
  void glueNeedsADatabaseWithALocationUnlessTheTableExists() throws Exception {
    try (HostedCatalog.Glue glue = new HostedCatalog.Glue(lake.directory())) {
      Loader.Builder loader = glue.signing();
      assertTrue(traceOf(loader).contains("give the database shop a location"));

      glue.tables
          .buildTable(
              Lake.NAME, new Schema(Types.NestedField.optional(1, "id", Types.LongType.get())))
          .withLocation(glue.bucket.uri("by-athena"))
          .create();
      loader.build().load(Samples.json("{\"id\":1}")).orThrow();
      assertEquals(
          glue.bucket.uri("by-athena_joist_ledger"), glue.tables.loadTable(Lake.LEDGER).location());
    }
  }

  @Test
  void aFirstLoadThatFailsInGlueDecidesNothingAboutTheTable() throws Exception {
    try (HostedCatalog.Glue glue = glueWithADatabase()) {
      glue.relay.on(
          "POST \\S*/tables/orders ",
          1,
          (request, catalog) -> HostedCatalog.refusal(403, "ForbiddenException", "no"));
      Loader.Builder loader = glue.signing();
      assertThrows(
          JoistException.class,
          () ->
              loader
                  .converter(Lake.keyed().partitionBy("op").build())
                  .build()
                  .load(Samples.json("{\"id\":1,\"v\":1,\"op\":\"u\"}")));
      assertTrue(glue.tables.tableExists(Lake.NAME));
      assertThrows(JoistException.class, () -> loader.build().table().status());

      Loader plain = loader.converter(Converter.strict()).build();
      plain.load(Samples.json("{\"id\":\"a\",\"n\":1}")).orThrow();
      plain.load(Samples.json("{\"id\":\"a\",\"n\":1.5}")).orThrow();
      assertEquals("{'id':'a','n':1.0} {'id':'a','n':1.5}", rowsOf(plain));
      assertEquals(Set.of("table-property"), plain.table().status().settings().keySet());
    }
  }

  @Test
  void ofTwoFirstLoadsInGlueEachFileIsLoadedOnce() throws Exception {
    try (HostedCatalog.Glue glue = glueWithADatabase()) {
      lake.add("a", "{'id':1}");
      AtomicReference<Loader> loader = new AtomicReference<>();
      glue.relay.on(
          "POST \\S*/tables/orders ",
          1,
          (request, catalog) -> {
            lake.add("b", "{'id':2,'more':true}");
            loader.get().load(lake.landing()).orThrow();
            return glue.answer(request);
          });
      loader.set(glue.signing().build());

      assertEquals(0, LoadSummary.of(loader.get().load(lake.landing()).orThrow()).filesLoaded());
      assertEquals("{'id':1} {'id':2,'more':true}", rowsOf(loader.get()));
    }
  }

  @Test
  void aSessionTokenThatAwsRepeatsIsNotShown() throws Exception {
    try (HostedCatalog.Glue glue = glueWithADatabase()) {
      System.setProperty("aws.sessionToken", "IQoJb3JpZ2luX2Vj/hunter2+==");
      String trace = traceOf(glue.signing().catalogProperty("rest.signing-region", "us-west-2"));
      assertTrue(
          trace.contains("The signature does not match") && !trace.contains("hunter2"), trace);
    } finally {
      System.clearProperty("aws.sessionToken");
    }
  }

  @Test
  void s3TablesIsNeitherListedNorDeletedFrom() throws Exception {
    try (HostedCatalog.S3Tables tables = new HostedCatalog.S3Tables(lake.directory())) {
      checkLifeOfATable(tables.signing());
      assertEquals(List.of(), Bucket.RELAY.requests("DELETE|GET \\S*list-type"));
    }
  }

  @Test
  void nessiePicksTheLocationAndShowsOneSnapshot() throws Exception {
    try (HostedCatalog.Nessie nessie = new HostedCatalog.Nessie(lake.directory())) {
      checkLifeOfATable(nessie.loader());
      assertEquals(
          List.of(),
          nessie.bucket.keys("").stream()
              .filter(key -> !key.matches("lake/orders(_joist_ledger)?_[-0-9a-f]{36}/.*"))
              .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Polaris", "Lakekeeper"})
  void eachTableIsReachedWithItsOwnHandedOutKeys(String name) throws Exception {
    try (HostedCatalog.Vending catalog = vending(name)) {
      checkLifeOfATable(catalog.signingIn());
      assertEquals(0, catalog.refusedByStore.get());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Polaris", "Lakekeeper"})
  void keysThatExpireDuringAFirstLoadAreRenewed(String name) throws Exception {
    try (HostedCatalog.Vending catalog = vending(name)) {
      catalog.life = Duration.ofSeconds(2);
      Bucket.RELAY.on(
          "PUT \\S*parquet",
          1,
          (request, store) -> {
            catalog.life = Duration.ofHours(1);
            Thread.sleep(2_100);
            return store.call();
          });
      Loader loader = catalog.signingIn().build();

      loader.load(Samples.json("{\"id\":1}")).orThrow();

      assertEquals("{'id':1}", rowsOf(loader));
      assertEquals(0, catalog.refusedByStore.get());
    }
  }

  @Test
  void followOutlivesItsKeysAndItsToken() throws Exception {
    try (HostedCatalog.Polaris polaris = new HostedCatalog.Polaris(lake.directory())) {
      AtomicBoolean tokenHasLapsed = new AtomicBoolean();
      polaris.relay.always(
          "GET \\S*/tables/orders[ ?]",
          (request, catalog) ->
              tokenHasLapsed.getAndSet(false)
                  ? HostedCatalog.refusal(401, "NotAuthorizedException", "expired")
                  : polaris.answer(request));
      Loader loader = polaris.signingIn().build();
      lake.add("a", "{'id':1}");
      AtomicInteger batches = new AtomicInteger();

      Result last =
          loader.follow(
              lake.landing(),
              Duration.ofMillis(1),
              result -> {
                polaris.grants.clear();
                tokenHasLapsed.set(batches.incrementAndGet() == 2);
                Uncheck.run(
                    () ->
                        lake.add(
                            "b" + batches,
                            batches.get() < 3 ? "{'id':" + (batches.get() + 1) + "}" : "{"));
              });

      assertEquals("malformed @1", Samples.findings(last));
      assertEquals("{'id':1} {'id':2} {'id':3}", rowsOf(loader));
      assertEquals(0, polaris.refusedByStore.get());
    }
  }

  @Test
  void aCatalogWithoutKeysToHandOutLeavesTheUsersOwn() throws Exception {
    try (HostedCatalog.Polaris polaris = new HostedCatalog.Polaris(lake.directory())) {
      polaris.hasSts = false;
      Bucket.RELAY.always("", (request, store) -> store.call());
      Loader loader = polaris.signingIn().build();
      loader.load(Samples.json("{\"id\":1}")).orThrow();
      loader.load(Samples.json("{\"id\":2}")).orThrow();
      assertEquals("{'id':1} {'id':2}", rowsOf(loader));
      assertEquals(Map.of(), polaris.grants);
    }
  }

  @Test
  void theUsersEndpointOverrulesTheCatalogs() throws Exception {
    try (HostedCatalog.Nessie nessie = new HostedCatalog.Nessie(lake.directory())) {
      nessie
          .loader()
          .catalogProperty("s3.endpoint", Bucket.STORE_URL)
          .build()
          .load(Samples.json("{\"id\":1}"))
          .orThrow();
      assertEquals(List.of(), Bucket.RELAY.requests(""));
    }
  }

  @Test
  void aReplyThatCannotBeParsedIsNotQuoted() throws Exception {
    for (String reply : List.of("{\"metadata\": [\"hunter2\"]}", "hunter2")) {
      try (HostedCatalog catalog = new HostedCatalog(lake.directory(), "")) {
        catalog.relay.always("GET \\S*/tables/", (request, adapter) -> Message.reply(200, reply));
        String trace = traceOf(catalog.loader());
        assertTrue(trace.contains("its reply is not that of") && !trace.contains("hunter2"), trace);
      }
    }
  }

  private HostedCatalog.Glue glueWithADatabase() throws Exception {
    HostedCatalog.Glue glue = new HostedCatalog.Glue(lake.directory());
    glue.tables.createNamespace(Lake.NAME.namespace(), Map.of("location", glue.bucket.uri("db/")));
    return glue;
  }

  private HostedCatalog.Vending vending(String name) throws Exception {
    return name.equals("Polaris")
        ? new HostedCatalog.Polaris(lake.directory())
        : new HostedCatalog.Lakekeeper(lake.directory());
  }

  /**
   * Makes a table with a key, and takes it through upserts, rejects, a change of type and a
   * compaction.
   */
  private void checkLifeOfATable(Loader.Builder builder) throws IOException {
    Path rejects = lake.directory().resolve("rejects");
    Loader loader =
        builder
            .converter(Lake.keyed().partitionBy("op").rejects(rejects).maxRejects(1).build())
            .build();
    List<String> notes = new ArrayList<>();
    for (String batch :
        List.of(
            "{'id':1,'v':1,'op':'u','n':1}\n{'id':2,'v':1,'op':'u'}\n{'id':3,'v':1,'op':'u','n':3}",
            "{'id':1,'v':2,'op':'u','n':2,'new':true}\n{'id':2,'v':2,'op':'d'}\n{",
            "{'id':4,'v':1,'op':'u','n':0.5}")) {
      lake.add("batch" + batch.length(), batch);
      notes.addAll(loader.load(lake.landing()).orThrow().notes());
    }
    loader.table().compact(1);

    assertEquals(List.of(), notes.stream().filter(note -> note.contains("maintenance")).toList());
    assertEquals(3, LoadSummary.of(loader.load(lake.landing())).filesSkipped());
    assertEquals(
        "{'id':1,'v':2,'op':'u','n':2.0,'new':true} {'id':3,'v':1,'op':'u','n':3.0} {'id':4,'v':1,'op':'u','n':0.5}",
        rowsOf(loader));
    assertEquals(3, loader.table().status().rows());
    try (Stream<Path> files = Files.list(rejects)) {
      assertEquals(List.of(true), files.map(file -> file.toString().endsWith(".jsonl")).toList());
    }
  }

  static String rowsOf(Loader loader) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    loader.table().cat(out);
    return out.toString(UTF_8).replace('"', '\'').lines().sorted().collect(joining(" "));
  }

  static String traceOf(Loader.Builder loader) {
    return ExceptionUtils.getStackTrace(
        assertThrows(JoistException.class, () -> loader.build().load(Samples.json("{\"id\":1}"))));
  }
}
