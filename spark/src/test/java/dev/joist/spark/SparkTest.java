package dev.joist.spark;

import static dev.joist.inference.testing.Samples.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Cli;
import dev.joist.cli.terminal.Screen;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Converter;
import dev.joist.converter.SchemaFormat;
import dev.joist.converter.layout.Partition;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.core.testing.RandomData;
import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Samples;
import dev.joist.spark.internal.SparkEngine;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares runs on Spark with the same runs without Spark. Tasks are tiny, so that even small files
 * are split.
 */
class SparkTest {
  private static final Validator LENIENT =
      Validator.builder().profile(Profile.LENIENT).type(FieldPath.parse("m"), "map").build();
  private static final String EVERY_TYPE =
      """
      {"b":true,"i":1,"f":0.5,"big":18446744073709551615,"d":"0001-01-01","local":"2026-03-01 10:00:00.5",\
      "utc":"1500-03-01T10:00:00Z","odd `key`":"é","j":[1,"a"],"m":{"k":[{"n":1},{}]},"grid":[[1,null],[]]}
      {}
      """;

  private static final SparkSession spark = LocalSpark.SESSION;

  @TempDir Path directory;

  private record Run(int status, String report) {}

  @Test
  void sparkReadsEveryTypeOfTheLocalFileAndTakesItsSchema() throws IOException {
    Input input = Input.of(write("in.json", EVERY_TYPE));
    Result result =
        Converter.builder()
            .validator(LENIENT)
            .build()
            .convert(input, directory.resolve("local.parquet"));

    Dataset<Row> local = parquet("local.parquet");
    Dataset<Row> typed = new SparkJoist(spark, LENIENT).read(input).rows().orElseThrow();

    assertEquals(StructType.fromDDL(SchemaFormat.SPARK.render(result)), local.schema());
    assertEquals(local.schema(), typed.schema());
    assertEquals(local.collectAsList(), typed.collectAsList());
    assertEquals(Instant.parse("1500-03-01T10:00:00Z"), local.first().getAs("utc"));
  }

  @Test
  void findingsAndLineNumbersInSplitFilesMatchALocalRun() throws IOException {
    String lines = numbered(5_000, "{\"id\":#,\"s\":\"text\"}");
    write("in/a.json", lines + "{\"id\":\n" + lines + "{\"id\":\"x\",\"late\":1}\n" + lines);
    write("in/b.jsonl", lines + "{\"id\":1}{oops\n" + lines + "{\"id\":true}");
    write("in/c.json", "[{\"id\":1.5,\"S\":null}]");
    write("in/d.json", "");
    write("in/notes.txt", "");
    for (String profile : List.of("strict", "drill")) {
      Run local =
          run(LocalEngine.HERE, "validate", path("in"), "--profile", profile, "--show-values");
      assertTrue(local.status() == 1 && local.report().contains("\"line\": 10002"), local.report());
      assertEquals(
          local,
          run(
              new SparkEngine(() -> spark),
              "validate",
              path("in"),
              "--profile",
              profile,
              "--show-values"));
    }
  }

  @Test
  void theRulesAboutAWholeDataSetFindWhatALocalRunFinds() throws IOException {
    write("parents/a.jsonl", numbered(3_000, "{\"id\":#}"));
    write(
        "children/a.jsonl",
        numbered(3_002, "{\"id\":#,\"mail\":\"m#\",\"at\":\"2001-03-01T10:00:00Z\"}")
            + "{\"id\":7,\"mail\":\"m8\",\"at\":\"2002-03-01T10:00:00Z\"}\n");
    write(
        "joist.yaml",
        """
      datasets:
        parents: {input: ~parents, primary-key: id}
        children: {input: ~children, unique: [id, mail], references: [id=parents.id], assert: [id <> 2000], min-rows: 5000, max-age: at=1d}
        keyed: {input: ~children, primary-key: id, unique: [mail], min-rows: 3003}
      """
            .replace("~", directory + "/"));
    String[] words = {"validate", "--show-values", "--config", path("joist.yaml")};

    Run local = run(LocalEngine.HERE, words);
    assertEquals(8, local.report().split("\"rule\"", -1).length - 1, local.report());
    assertEquals(local, run(new SparkEngine(() -> spark), words));
  }

  @Test
  void aLoadOnSparkComparesItsRowsWithTheStoredOnes() throws IOException {
    write("in/a.jsonl", numbered(3_000, "{\"id\":#}"));
    String[] words = {
      "load", path("in"), "--warehouse", path("lake"), "--table", "t", "--unique", "id"
    };
    assertEquals(0, run(new SparkEngine(() -> spark), words).status());
    write("in/b.jsonl", "{\"id\":-1}\n{\"id\":17}\n");
    assertTrue(
        run(new SparkEngine(() -> spark), words)
            .report()
            .contains("b.jsonl:2 repeats a row that the table has"));
  }

  @Test
  void aParentsRowsWinTogetherAsInALocalRun() throws IOException {
    write(
        "in/a.jsonl",
        IntStream.range(0, 500)
            .mapToObj(
                n ->
                    "{\"id\":"
                        + n % 37
                        + ",\"v\":"
                        + n % 3
                        + ",\"w\":"
                        + n % 2
                        + ",\"items\":"
                        + IntStream.range(n, n + n % 4).boxed().toList()
                        + "}\n")
            .collect(joining()));
    assertConvertsAlike(
        "in/",
        "--step",
        "unnest items as item drop empty",
        "--parent-key",
        "id",
        "--order-by",
        "v:desc",
        "--order-by",
        "w");
  }

  @Test
  void aSplitIsRefused() throws IOException {
    write("in/a.jsonl", "{\"type\":\"a\"}");
    assertEquals(
        2,
        run(new SparkEngine(() -> spark), "validate", path("in"), "--split-by", "type").status());
  }

  @Test
  void randomDataGivesTheSameResultAndRowsAsALocalRun() throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      RandomData data = new RandomData(seed);
      write(seed + "/a.jsonl", data.writeLines(data.records()).repeat(10));
      write(seed + "/b.json", data.write(data.records()));
      assertConvertsAlike(seed + "/", "--profile", "lenient");
    }
  }

  @Test
  void contractRecipeRejectsKeyAndPartitionsWorkAsInALocalRun() throws IOException {
    String lines =
        IntStream.range(0, 3_000)
            .mapToObj(
                n ->
                    "{\"id\":"
                        + n % 2_000
                        + ",\"n\":"
                        + n
                        + ",\"k\":\""
                        + (n % 2 == 0 ? "a" : "b")
                        + "\"}\n")
            .collect(joining());
    write("in/a.jsonl", lines + "{\"id\":\"x\",\"k\":\"a\"}\n{\"id\":1,\"k\":\"c\"}\n{\n" + lines);
    write("names.csv", "k,name\na,one/1\nb,two:2\n");
    write("r.recipe", "lookup names from 'names.csv'\nset k = lookup(k, 'names')\ndrop gone");
    write(
        "c.json",
        "{\"properties\":{\"id\":{\"type\":\"integer\",\"minimum\":0},\"n\":{\"type\":\"integer\"},\"k\":{\"type\":\"string\"}}}");

    assertConvertsAlike(
        "in/",
        "--recipe",
        path("r.recipe"),
        "--schema",
        path("c.json"),
        "--primary-key",
        "id",
        "--partition-by",
        "k",
        "--rejects");

    assertEquals(2_000, parquet("in-spark").count());
    assertEquals(3, Files.readAllLines(directory.resolve("in-spark.rejects")).size());
    assertEquals(
        Files.readString(directory.resolve("in-local.rejects")),
        Files.readString(directory.resolve("in-spark.rejects")));
  }

  @Test
  void theNewestRecordOfAKeyDecidesAcrossTasks() throws IOException {
    Path in =
        write(
            "in.jsonl",
            numbered(3_000, "{\"id\":#,\"v\":2,\"l\":[{\"s\":\"new\"}]}")
                + numbered(4_000, "{\"id\":#,\"v\":1,\"l\":[]}")
                + numbered(1_000, "{\"id\":#,\"v\":2,\"op\":\"d\"}"));
    Converter converter =
        Converter.builder()
            .primaryKey(FieldPath.parse("id"))
            .orderBy(FieldPath.parse("v"))
            .deleteWhen("op = 'd'")
            .build();
    SparkJoist joist = new SparkJoist(spark, converter);

    Result local = converter.convert(Input.of(in), directory.resolve("local.parquet"));
    Result cluster = joist.convert(Input.of(in), path("out"));

    assertEquals(local.notes(), cluster.notes());
    assertEquals(Optional.of(new Result.Rows(3_000, 4_000, 1_000)), local.rows());
    assertEquals(local.rows(), cluster.rows());
    assertEquals(3_000, cluster.outputs().stream().mapToLong(Result.Output::rows).sum());
    assertTrue(cluster.outputs().stream().allMatch(file -> Files.exists(Path.of(file.path()))));
    List<Row> expected = parquet("local.parquet").collectAsList();
    assertEquals(expected, parquet("out").orderBy("id").collectAsList());
    assertEquals(
        expected, joist.read(Input.of(in)).rows().orElseThrow().orderBy("id").collectAsList());
  }

  @Test
  void archivesDirectoriesSourceLinesAndRescueWorkAsInALocalRun() throws IOException {
    write(
        "in/shop=a%2Fb/big.jsonl",
        numbered(
            3_000, "{\"n\":#,\"at\":\"2026-03-01T10:00:00.0000001+01:00\",\"price\":\"#.50\"}"));
    Files.write(
        directory.resolve("in/more.tar"),
        Archives.tar("shop=z/b.json", "{\"n\":\"two\"}", "shop=y/a.json", "{\"n\":1}{\"n\":2}"));
    Files.write(
        directory.resolve("in/most.zip"),
        Archives.zip("c.jsonl", "{\"n\":3}\n{\n", "d.json", "{\"n\":4}"));
    write(
        "r.recipe",
        "set line = source_line()\nset file = source_file()\ncast **.price as decimal(8,2)");

    assertConvertsAlike(
        "in/",
        "--include",
        "*.json*",
        "--include",
        "*.tar",
        "--include",
        "*.zip",
        "--path-fields",
        "--normalize-times",
        "--recipe",
        path("r.recipe"),
        "--type",
        "**.n=int64",
        "--rescue",
        "extra",
        "--rejects");

    assertEquals(
        "[3005,3000,3,1]",
        parquet("in-spark")
            .selectExpr("count(*)", "max(line)", "count(distinct shop)", "count(extra)")
            .first()
            .toString());
    assertTrue(
        Files.readString(directory.resolve("in-spark.rejects")).contains("most.zip!c.jsonl"));
  }

  @Test
  void aTaskThatFailsOnceLeavesNoPartialOrDoubledRows() throws IOException {
    write("in.jsonl", numbered(5_000, "{\"id\":#}"));
    FlakyFileSystem.FAILURES_LEFT.set(1);
    assertEquals(
        0,
        run(
                new SparkEngine(() -> spark),
                "convert",
                path("in.jsonl"),
                "-o",
                "flaky://" + path("out"))
            .status());
    assertTrue(FlakyFileSystem.FAILURES_LEFT.get() < 0);
    assertEquals(
        "[5000,12502500]", parquet("out").selectExpr("count(*)", "sum(id)").first().toString());
  }

  @Test
  void aJobThatFailsKeepsTheOldOutput() throws IOException {
    write("in.jsonl", numbered(10, "{\"id\":#}"));
    Engine engine = new SparkEngine(() -> spark);
    run(engine, "convert", path("in.jsonl"), "-o", path("out"));
    assertEquals(2, run(engine, "convert", path("in.jsonl"), "-o", path("out")).status());
    FlakyFileSystem.FAILURES_LEFT.set(2);
    assertEquals(
        2,
        run(engine, "convert", path("in.jsonl"), "-o", "flaky://" + path("out"), "--overwrite")
            .status());
    assertEquals(10, parquet("out").count());
    assertEquals(Set.of("in.jsonl", "out"), Set.of(directory.toFile().list()));
  }

  @Test
  void wildcardsAndRejectsFollowTheLocalRules() throws IOException {
    for (String name : List.of("in/a.json", "in/_temporary/0/a.json", "in/.b.json.tmp")) {
      write(name, "{\"id\":1}");
    }
    Engine engine = new SparkEngine(() -> spark);
    assertTrue(run(engine, "validate", path("in") + "/*").report().contains("\"records\": 1,"));
    for (String input : List.of(path("in"), path("in") + "/*")) {
      assertEquals(2, run(engine, "validate", input, "--rejects", path("in/bad.jsonl")).status());
      assertEquals(0, run(engine, "validate", input, "--rejects", path("in/_bad.jsonl")).status());
    }
  }

  @Test
  void overwriteSparesOtherWritersFilesAndTheRowsThatAnEmptyInputWouldWipe() throws IOException {
    Engine engine = new SparkEngine(() -> spark);
    write("in.json", "{\"id\":1}");
    write("empty.json", "");
    spark.range(3).write().parquet(path("theirs"));
    assertEquals(
        2, run(engine, "convert", path("in.json"), "-o", path("theirs"), "--overwrite").status());
    for (String input : List.of("in.json", "in.json", "empty.json")) {
      Run run =
          run(
              engine,
              "convert",
              path(input),
              "-o",
              path("ours"),
              "--overwrite",
              "--profile",
              "lenient",
              "--type",
              "id=int64");
      assertEquals(input.equals("in.json") ? 0 : 2, run.status(), run.report());
    }
    assertEquals(List.of(3L, 1L), List.of(parquet("theirs").count(), parquet("ours").count()));
  }

  @Test
  void aFileThatShrinksAfterItWasListedStopsTheJob() throws IOException {
    SparkEngine engine = new SparkEngine(() -> spark);
    ConverterSettings settings = ConverterSettings.of(Converter.strict()).on(engine);
    Feed listed = settings.feed(Input.of(write("in.jsonl", numbered(10, "{\"id\":#}"))));
    write("in.jsonl", numbered(5, "{\"id\":#}"));
    assertTrue(
        assertThrows(JoistException.class, () -> engine.scan(settings.options(), listed))
            .getMessage()
            .contains("changed while"));
  }

  @Test
  void everyPartitionValueThatPassesIsAStringToSpark() throws IOException {
    Converter converter =
        Converter.builder()
            .validator(Validator.builder().dates(false).threads(1).build())
            .partitionBy("k")
            .build();
    List<String> passing =
        Samples.lookAlikes(5_000).stream()
            .filter(
                value ->
                    !value.matches("\\d{4}-\\d\\d-\\d\\d")
                        && converter
                            .validate(Samples.json("{\"n\":1,\"k\":" + Quoting.json(value) + "}"))
                            .ok())
            .toList();
    int levels = 50;
    for (int first = 0; first + levels <= passing.size(); first += levels) {
      List<String> values = passing.subList(first, first + levels);
      String path =
          IntStream.range(0, levels)
              .mapToObj(i -> Partition.parse("k" + i).directory(values.get(i)))
              .collect(joining("/"));
      write(first + "/" + path + "/part.parquet", "not read");
      StructType schema =
          spark.read().schema("n long").parquet(path(Integer.toString(first))).schema();
      for (int i = 0; i < levels; i++) {
        assertEquals("string", schema.apply("k" + i).dataType().typeName(), values.get(i));
      }
    }
  }

  @Test
  void keepGoingLeavesOutTheSameFilesAndAReplayTakesTheSameRejects() throws IOException {
    for (int file = 0; file < 8; file++) {
      write("in/good" + file + ".jsonl", "{\"id\":" + file + "}\n{\"id\":-1" + file + "}\n");
      write("in/union" + file + ".jsonl", "{\"id\":\"x" + file + "\"}\n");
    }
    write("in/relaxed.jsonl", "{\"id\":100}\n{id:101}\n");
    write("in/cut.json.gz", "");
    List<String> reports = new ArrayList<>();
    for (Engine engine : List.of(LocalEngine.HERE, new SparkEngine(() -> spark))) {
      String lake = path("lake" + reports.size());
      Run load =
          run(
              engine,
              "load",
              path("in"),
              "--keep-going",
              "--rejects",
              lake + "-bad",
              "--max-rejects",
              "1",
              "--warehouse",
              lake,
              "--table",
              "t");
      Run replay =
          run(
              engine,
              "load",
              lake + "-bad",
              "--from-rejects",
              "--relaxed-syntax",
              "--warehouse",
              lake,
              "--table",
              "t");
      assertEquals(
          List.of(1, 0), List.of(load.status(), replay.status()), load.report() + replay.report());
      reports.add((load.report() + replay.report()).replaceAll("\"snapshot\": \\d+", ""));
    }
    assertEquals(reports.get(0), reports.get(1));
    assertTrue(
        reports.get(1).matches("(?s).*\"rows\": 17,.*\"filesLoaded\": 9,.*\"rows\": 1,.*"),
        reports.get(1));
  }

  /**
   * Converts a directory with and without Spark, and asserts equal reports, schemas and rows. If
   * the last option is --rejects, each run gets a rejects file of its own.
   */
  private void assertConvertsAlike(String input, String... options) {
    String stem = input.replace("/", "");
    List<Run> runs = new ArrayList<>();
    for (String where : List.of("-local", "-spark")) {
      List<String> words =
          new ArrayList<>(List.of("convert", path(stem), "-o", path(stem + where)));
      words.addAll(List.of(options));
      if (words.contains("--rejects")) {
        words.add(path(stem + where + ".rejects"));
      }
      runs.add(
          run(
              where.equals("-local") ? LocalEngine.HERE : new SparkEngine(() -> spark),
              words.toArray(String[]::new)));
    }
    assertEquals(new Run(0, runs.get(0).report()), runs.get(1));
    assertEquals(parquet(stem + "-local").schema(), parquet(stem + "-spark").schema());
    assertEquals(sortedRows(stem + "-local"), sortedRows(stem + "-spark"));
  }

  private Run run(Engine engine, String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            Screen.of(out, false, Map.of()),
            Screen.of(err, false, Map.of()),
            directory);
    int status =
        new Cli(terminal, engine)
            .run(Stream.concat(Stream.of(words), Stream.of("--report", "json")).toList());
    // Remove the list of output files from the report, since it differs on Spark.
    return new Run(
        status,
        (status == 2 ? err : out).toString(UTF_8).replaceFirst("(?s)\"outputs\": \\[.*?]", ""));
  }

  private List<String> sortedRows(String name) {
    return parquet(name).collectAsList().stream().map(Row::toString).sorted().toList();
  }

  private Dataset<Row> parquet(String name) {
    return spark.read().parquet(path(name));
  }

  private String path(String name) {
    return directory.resolve(name).toString();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }
}
