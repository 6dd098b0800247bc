package dev.joist.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.testing.CommitScenario;
import dev.joist.iceberg.testing.DriftScenario;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Samples;
import dev.joist.recipe.Recipe;
import dev.joist.spark.SparkJoist;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks that Joist and Spark can share Iceberg tables, with both Iceberg's Spark runtime and
 * Joist's Spark jar on the class path. In the JSON here, single quotes stand for double quotes.
 */
class IcebergIT {
  @TempDir static Path lake;
  private static SparkSession spark;
  @TempDir Path landing;
  private String table;

  @BeforeAll
  static void startSpark() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.joist.taskBytes", 2_000)
            .config("spark.sql.warehouse.dir", lake.resolve("unused").toString())
            .config(
                "spark.sql.extensions",
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config("spark.sql.catalog.joist", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.joist.type", "jdbc")
            .config("spark.sql.catalog.joist.uri", "jdbc:sqlite:" + lake.resolve("catalog.db"))
            .config("spark.sql.catalog.joist.warehouse", "file://" + lake)
            .config("spark.sql.catalog.joist.cache-enabled", false)
            .getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @BeforeEach
  void nameTable() {
    table = "shop." + landing.getFileName().toString().replaceAll("\\W", "");
  }

  @Test
  void sparkReadsEveryType() throws IOException {
    String row =
        "{'id':1,'b':true,'f':0.5,'s':'é🙂','d':'2026-03-01','at':'2026-03-01T10:00:00.250Z','local':'2026-03-01T10:00:00.000','big':18446744073709551616,'price':1.50,'o':{'l':[{'x':1},{}],'e':['a']},'m':{'k':[1]}";
    add("a", row + ",'j':[1]}");
    loader(
            Converter.builder()
                .validator(
                    Validator.builder()
                        .type(FieldPath.parse("m"), "map")
                        .type(FieldPath.parse("j"), "json")
                        .type(FieldPath.parse("price"), "decimal(4,2)")
                        .build()))
        .load(Input.of(landing))
        .orThrow();
    assertEquals(
        row + ",'j':'[1]'}", sql("SELECT id, b, f, s, d, at, local, big, price, o, m, j FROM %s"));
    assertEquals(
        "{'id':1}",
        sql(
            "SELECT id FROM %s WHERE price = 1.5 AND s > 'é' AND at > '2026-03-01' AND b AND big > 1"));
  }

  @ParameterizedTest
  @CsvSource({"2, v1, zstd", "2, v2, gzip", "3, v2, snappy"})
  void upsertsAndSparkTakeTurnsAtOneTable(int version, String pages, String codec)
      throws IOException {
    sql(
        "CREATE TABLE %s (id decimal(9,0) NOT NULL, shop string NOT NULL, v timestamp, op string) USING iceberg PARTITIONED BY (bucket(2, id)) TBLPROPERTIES ('format-version' = "
            + version
            + ", 'write.delete.mode' = 'merge-on-read', 'write.parquet.page-version' = '"
            + pages
            + "', 'write.parquet.compression-codec' = '"
            + codec
            + "', 'write.parquet.page-row-limit' = 100)");
    sql("INSERT INTO %s SELECT id, 'north', TIMESTAMP '2026-03-02', 'spark' FROM range(1000)");
    sql("DELETE FROM %s WHERE id = 900");
    Loader loader =
        loader(
            Converter.builder()
                .primaryKey(FieldPath.parse("id"))
                .primaryKey(FieldPath.parse("shop"))
                .orderBy(FieldPath.parse("v"))
                .deleteWhen("op = 'd'"));
    add(
        "1",
        change(900, 1, "back"),
        change(901, 1, "older"),
        change(902, 3, "newer"),
        change(903, 3, "d"));
    loader.load(Input.of(landing)).orThrow();
    String changed = "SELECT id, op FROM %s WHERE id BETWEEN 900 AND 904 ORDER BY id";
    assertEquals(
        "{'id':900,'op':'back'}{'id':901,'op':'spark'}{'id':902,'op':'newer'}{'id':904,'op':'spark'}",
        sql(changed));

    sql("DELETE FROM %s WHERE id = 904");
    sql(
        "CALL joist.system.rewrite_data_files(table => '"
            + table
            + "', options => map('rewrite-all', 'true'))");
    sql(
        "CALL joist.system.expire_snapshots(table => '"
            + table
            + "', older_than => TIMESTAMP '2999-01-01')");
    add("2", change(901, 2, "tie"), change(902, 2, "older"), change(903, 2, "older"));
    assertEquals(1, LoadSummary.of(loader.load(Input.of(landing))).filesLoaded());
    assertEquals(
        "{'id':900,'op':'back'}{'id':901,'op':'tie'}{'id':902,'op':'newer'}", sql(changed));
    assertEquals("{'n':998}", sql("SELECT count(*) AS n FROM %s"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLoadOnSparkSharesItsLedgerWithALocalOne(boolean partitioned) throws IOException {
    Converter.Builder converter =
        Converter.builder()
            .recipe(Recipe.parse("set line = source_line()"))
            .rejects(landing.resolve("_bad"))
            .maxRejects(1);
    Loader local =
        loader(
            partitioned
                ? converter.partitionBy("shop")
                : Converter.builder().rejects(landing.resolve("_bad")));
    Loader cluster = SparkJoist.loader(spark, local);
    String record = "{'id':#,'shop':'a/b'}";
    add("grows #1", Samples.numbered(100, record).strip());
    local.load(Input.of(landing)).orThrow();
    add("grows #1", Samples.numbered(400, record) + "{", "{'id':401,'new':[1]}");
    add("other", "{'id':402}");
    Result result = cluster.load(Input.of(landing));
    assertEquals("?malformed @401", Samples.findings(result));
    assertEquals(2, LoadSummary.of(local.load(Input.of(landing))).filesSkipped());
    assertEquals(
        "{'n':402,'ids':402,'shops':400,'new':1}",
        sql(
            "SELECT count(*) AS n, count(DISTINCT id) AS ids, count_if(shop = 'a/b') AS shops, count(new[0]) AS new FROM %s"));
    assertEquals("{'n':2}", sql("SELECT count(*) AS n FROM %s.snapshots"));
    assertEquals(1, landing.resolve("_bad").toFile().list().length);
    if (partitioned) {
      assertEquals("{'line':402}", sql("SELECT line FROM %s WHERE id = 401"));
    }
    add("local", "{'id':403}");
    local.load(Input.of(landing)).orThrow();
    assertEquals(3, LoadSummary.of(cluster.load(Input.of(landing))).filesSkipped());

    Files.delete(landing.resolve("local.jsonl"));
    Files.write(
        landing.resolve("local.jsonl.1.gz"),
        Archives.gzip("{\"id\":403}\n{\"id\":404}\n".getBytes(UTF_8)));
    cluster.load(Input.of(landing)).orThrow();
    Files.move(landing.resolve("local.jsonl.1.gz"), landing.resolve("local.jsonl.2.gz"));
    assertEquals(0, LoadSummary.of(local.load(Input.of(landing))).filesLoaded());
    assertEquals("{'id':403}{'id':404}", sql("SELECT id FROM %s WHERE id > 402 ORDER BY id"));
  }

  @Test
  void aLoadOnSparkRefusesAPrimaryKeyButMergeIntoCanUpsert() throws IOException {
    Converter.Builder keyed =
        Converter.builder().primaryKey(FieldPath.parse("id")).orderBy(FieldPath.parse("v"));
    assertThrows(JoistException.class, () -> SparkJoist.loader(spark, loader(keyed)));
    add("a", "{'id':1,'v':1}");
    loader(keyed).load(Input.of(landing)).orThrow();
    add("b", "{'id':1,'v':3}", "{'id':1,'v':2}", "{'id':2,'v':1}");
    assertThrows(
        JoistException.class,
        () -> SparkJoist.loader(spark, loader(Converter.builder())).load(Input.of(landing)));
    new SparkJoist(spark, keyed.build())
        .read(Input.of(landing))
        .rows()
        .orElseThrow()
        .createOrReplaceTempView("batch");
    sql(
        "MERGE INTO %s t USING batch b ON t.id = b.id WHEN MATCHED AND b.v >= t.v THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
    assertEquals("{'id':1,'v':3}{'id':2,'v':1}", sql("SELECT * FROM %s ORDER BY id"));
  }

  @ParameterizedTest
  @CsvSource({"2, KILLED", "3, REPLY_IS_LOST"})
  void sparkReadsTheModelsRowsAfterEveryFailingLoadAndCompaction(String version, Faults.Kind kind)
      throws IOException, SQLException {
    TableCatalog catalog = (TableCatalog) spark.sessionState().catalogManager().catalog("joist");
    Identifier name = Identifier.of(new String[] {"shop"}, table.substring("shop.".length()));
    Supplier<String> rows =
        () ->
            catalog.tableExists(name)
                ? String.join(
                    " ",
                    spark
                        .sql("SELECT id || ':' || v FROM joist." + table + " ORDER BY id")
                        .as(Encoders.STRING())
                        .collectAsList())
                : "";
    new CommitScenario(landing, Long.getLong("joist.seed", 21) + Integer.parseInt(version), rows)
        .run(
            Loader.builder().warehouse(lake).table(table).tableProperty("format-version", version),
            "jdbc:sqlite:" + lake.resolve("catalog.db"),
            kind,
            /* exhaustiveBatches= */ 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void compactionKeepsEveryValueThatSparkWroteAndItsRowLineage(int version) {
    sql(
        "CREATE TABLE %s (id int, f float, raw binary, small decimal(5,2), at timestamp, local timestamp_ntz, m map<int, array<float>>, o struct<a: string, l: array<struct<x: date>>>) USING iceberg PARTITIONED BY (bucket(2, id)) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.delete.granularity' = 'partition', 'format-version' = "
            + version
            + ")");
    for (int first = 0; first < 300; first += 100) {
      sql(
          "INSERT INTO %s SELECT id, CASE id % 50 WHEN 0 THEN 'NaN' WHEN 1 THEN '-0.0' ELSE id / 7 END, unhex(repeat(hex(id + 3840), 50)), id / 100, timestamp_micros(id), TIMESTAMP_NTZ '0001-01-01 00:00:00', map(id, array(0.5, null), -1, null), if(id % 3 = 0, null, named_struct('a', nullif('s' || id % 4, 's1'), 'l', array(named_struct('x', DATE '2026-03-01'), null))) FROM range("
              + first
              + ", "
              + (first + 100)
              + ")");
    }
    sql("DELETE FROM %s WHERE id % 10 = 3");
    sql("UPDATE %s SET small = null WHERE id % 10 = 4");
    sql("ALTER TABLE %s ALTER COLUMN small TYPE decimal(20,2)");
    sql("ALTER TABLE %s RENAME COLUMN o.a TO b");
    List<String> queries =
        List.of(
            "SELECT *"
                + (version > 2 ? ", _row_id, _last_updated_sequence_number" : "")
                + " FROM %s ORDER BY id",
            "SELECT id FROM %s WHERE isnan(f) OR f < 1 OR small = 2.5 OR raw > X'1000' OR at > timestamp_micros(290) ORDER BY id");
    List<String> before = queries.stream().map(this::sql).toList();

    loader(Converter.builder()).table().compact(1);

    assertEquals(before, queries.stream().map(this::sql).toList());
    assertEquals("{'n':2}", sql("SELECT count(*) AS n FROM %s.files"));
  }

  @Test
  void theLedgerStillCountsAfterSparkHasRewrittenAndCleanedItsTable() throws IOException {
    Loader loader = loader(Converter.builder());
    for (int id = 0; id < 3; id++) {
      add("" + id, "{'id':" + id + "}");
      loader.load(Input.of(landing)).orThrow();
    }
    String ledger = table + "_joist_ledger";
    sql(
        "CALL joist.system.rewrite_data_files(table => '"
            + ledger
            + "', strategy => 'sort', sort_order => 'details DESC', options => map('rewrite-all', 'true'))");
    sql(
        "CALL joist.system.expire_snapshots(table => '"
            + ledger
            + "', older_than => TIMESTAMP '2999-01-01')");

    assertEquals(3, LoadSummary.of(loader.load(Input.of(landing))).filesSkipped());
    assertEquals(
        "{'n':1}", sql("SELECT count(*) AS n FROM %s_joist_ledger WHERE lookup = 'name/1.jsonl'"));
  }

  @ParameterizedTest
  @ValueSource(longs = {101, 102, 103})
  void sparkReadsATableThatDriftedAsOneThatWasLoadedAtOnce(long seed)
      throws IOException, SQLException {
    DriftScenario.Reader reader =
        new DriftScenario.Reader() {
          @Override
          public String schema(String name) {
            return spark.table("joist." + name).schema().catalogString();
          }

          @Override
          public List<String> rows(String name, OptionalLong snapshot) {
            return spark
                .sql(
                    "SELECT * FROM joist."
                        + name
                        + (snapshot.isPresent() ? " VERSION AS OF " + snapshot.getAsLong() : ""))
                .toJSON()
                .collectAsList();
          }
        };
    new DriftScenario(landing, seed, reader)
        .run(
            Loader.builder()
                .warehouse(lake)
                .tableProperty("format-version", seed % 2 == 0 ? "2" : "3"),
            "jdbc:sqlite:" + lake.resolve("catalog.db"),
            table);
  }

  @Test
  void sparkReadsARebuiltTableWhosePartitionColumnChangedAndItsOlderSnapshot() throws IOException {
    add("a", "{'id':1,'v':1,'shop':7}", "{'id':2,'v':1,'shop':8}");
    Loader loader =
        loader(Converter.builder().primaryKey(FieldPath.parse("id")).partitionBy("shop"));
    long first = LoadSummary.of(loader.load(Input.of(landing)).orThrow()).snapshot().orElseThrow();
    loader(Converter.builder().recipe(Recipe.parse("cast shop as string")))
        .table()
        .rebuild()
        .orThrow();
    add("b", "{'id':1,'v':2,'shop':'north'}");
    loader.load(Input.of(landing)).orThrow();

    assertEquals(
        "{'id':1,'v':2,'shop':'north'}{'id':2,'v':1,'shop':'8'}",
        sql("SELECT * FROM %s ORDER BY id"));
    assertEquals(
        "{'id':1,'shop':7}",
        sql("SELECT id, shop FROM %s VERSION AS OF " + first + " WHERE shop = 7"));
    loader.table().rollback(first);
    assertEquals("{'id':2}", sql("SELECT id FROM %s WHERE shop = 8"));
  }

  @Test
  void aLoadOnSparkThatMustChangeATypeNamesTheLocalCommand() throws IOException {
    Loader onSpark = SparkJoist.loader(spark, loader(Converter.builder()));
    add("a", "{'kg':4}");
    onSpark.load(Input.of(landing)).orThrow();
    add("b", "{'kg':0.5}");

    assertTrue(
        assertThrows(JoistException.class, () -> onSpark.load(Input.of(landing)))
            .getMessage()
            .contains("without Spark"));
    loader(Converter.builder()).load(Input.of(landing)).orThrow();
    assertEquals("{'kg':0.5}{'kg':4.0}", sql("SELECT * FROM %s ORDER BY kg"));
  }

  private static String change(int id, int day, String op) {
    return "{'id':"
        + id
        + ",'shop':'north','v':'2026-03-0"
        + day
        + "T00:00:00Z','op':'"
        + op
        + "'}";
  }

  private void add(String name, String... lines) throws IOException {
    Files.writeString(
        landing.resolve(name + ".jsonl"), String.join("\n", lines).replace('\'', '"') + "\n");
  }

  private Loader loader(Converter.Builder converter) {
    return Loader.builder().warehouse(lake).table(table).converter(converter.build()).build();
  }

  private String sql(String statement) {
    return String.join(
            "", spark.sql(statement.replace("%s", "joist." + table)).toJSON().collectAsList())
        .replace('"', '\'');
  }
}
