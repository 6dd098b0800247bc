package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joist.core.json.JsonFile;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures how well a table looks after itself. Joist has a 512 MB heap in each case. */
final class UpkeepCases {
  /** The variable with a class path for Spark 4.1, Iceberg's runtime and sqlite-jdbc. */
  private static final String SPARK_CLASS_PATH = "ICEBERG_SPARK_CLASSPATH";

  private static final String[] KEYED = {
    "--primary-key", "id", "--order-by", "version", "--delete-when", "deleted"
  };

  private final Race race;
  private final DataSets data;
  private final Path landing;

  private UpkeepCases(Race race, DataSets data) {
    this.race = race;
    this.data = data;
    landing = data.directory().resolve("landing");
  }

  static void all(Race race, DataSets data) throws IOException, InterruptedException {
    UpkeepCases cases = new UpkeepCases(race, data);
    cases.smallUpserts();
    cases.compactManyFiles();
    cases.appends();
    cases.deletedKeys();
  }

  /** Sends 300 upserts of 200 random keys into 100,000 rows in 30 partitions. */
  private void smallUpserts() throws IOException, InterruptedException {
    String[] options =
        Stream.concat(Stream.of(KEYED), Stream.of("--partition-by", "shop")).toArray(String[]::new);
    Path upserted = emptyLake("upserted");
    Random random = new Random(1);
    try (Follower loader = new Follower(TableCases.load(landing, upserted, options))) {
      loader.load(orders(IntStream.range(0, 100_000), 0));
      for (int version = 1; version <= 300; version++) {
        loader.load(orders(random.ints(200, 0, 100_000), version));
      }
    }
    Map<String, Object> last = summaries(upserted).lastEntry().getValue();
    System.out.printf(
        Locale.ROOT,
        "%-52s %6d%n",
        "300 small upserts: live files",
        count(last, "total-data-files") + count(last, "total-delete-files"));
    if (System.getenv(SPARK_CLASS_PATH) == null) {
      System.out.println(
          "  Spark's reading is not timed, since " + SPARK_CLASS_PATH + " is not set");
      return;
    }
    Path atOnce = emptyLake("at-once");
    TableCases.load(landing, atOnce, options).run();
    race.compare(
        "  Spark reads it / the table loaded at once", sparkRead(upserted), sparkRead(atOnce));
  }

  /** Compacts ten million log records in 1,000 files, of which every hundredth is deleted. */
  private void compactManyFiles() throws IOException, InterruptedException {
    Path lake = emptyLake("fragmented");
    String[] options =
        Stream.concat(Stream.of(KEYED), Stream.of("--table-property", "joist.compact=false"))
            .toArray(String[]::new);
    LinePrinter logs = new LinePrinter(Workload.LOGS, false);
    try (Follower loader = new Follower(TableCases.load(landing, lake, options))) {
      for (int first = 0; first < 10_000_000; first += 10_000) {
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        for (int id = first; id < first + 10_000; id++) {
          byte[] line = logs.nextLine();
          batch.writeBytes(("{\"id\":" + id + ",\"version\":0,\"deleted\":false,").getBytes(UTF_8));
          batch.write(line, 1, line.length - 1);
        }
        loader.load(batch.toByteArray());
        loader.removeLast();
      }
      loader.load(deletions(IntStream.range(0, 100_000).map(id -> 100 * id)));
    }
    Contestant compact =
        new Contestant(
                List.of(
                    "./joist", "table", "compact", "--warehouse", lake.toString(), "--table", "t"),
                Map.of(),
                lake,
                lake,
                false)
            .withHeap(TableCases.HEAP)
            .keepingOutput();
    // DuckDB copies the data files without applying the deletes, whose files end in
    // "deletes.parquet".
    String copy =
        "COPY (FROM read_parquet("
            + Race.literal(lake.resolve("default/t/data/*[0-9].parquet"))
            + ")) TO "
            + Race.literal(race.peerOutput());
    race.compareAfter(
        restorer(lake),
        "table compact of 1,000 files / DuckDB's COPY",
        compact,
        race.java(DuckDbQuery.class, lake, copy));
  }

  /**
   * Appends 1 MB of logs 1,000 times, and sets the Parquet bytes of compactions against those of
   * loads.
   */
  private void appends() throws IOException {
    Path lake = emptyLake("appended");
    LinePrinter logs = new LinePrinter(Workload.LOGS, false);
    NavigableMap<Long, Map<String, Object>> snapshots = new TreeMap<>();
    try (Follower loader = new Follower(TableCases.load(landing, lake))) {
      for (int number = 1; number <= 1_000; number++) {
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        while (batch.size() < 1_000_000) {
          batch.writeBytes(logs.nextLine());
        }
        loader.load(batch.toByteArray());
        loader.removeLast();
        // Snapshots expire, so their summaries are collected along the way.
        if (number % 20 == 0) {
          snapshots.putAll(summaries(lake));
        }
      }
    }
    Map<Boolean, Long> bytes =
        snapshots.values().stream()
            .collect(
                Collectors.partitioningBy(
                    summary -> "replace".equals(summary.get("operation")),
                    Collectors.summingLong(summary -> count(summary, "added-files-size"))));
    double rewritten = requireNonNull(bytes.get(true)) / 1e6;
    double loaded = requireNonNull(bytes.get(false)) / 1e6;
    System.out.printf(
        Locale.ROOT,
        "%-52s %5.0f MB / %5.0f MB = %5.2f%n",
        "1,000 appends: bytes compacted / loaded",
        rewritten,
        loaded,
        rewritten / loaded);
  }

  private void deletedKeys() throws IOException, InterruptedException {
    Path with = emptyLake("with-deleted-keys");
    Path without = emptyLake("without-deleted-keys");
    Path rows =
        Files.write(data.directory().resolve("rows.jsonl"), orders(IntStream.range(0, 1_000), 0));
    Path deleted =
        Files.write(
            data.directory().resolve("deleted.jsonl"),
            deletions(IntStream.range(1_000, 3_001_000)));
    Path one = Files.write(data.directory().resolve("one.jsonl"), orders(IntStream.of(500), 2));
    TableCases.load(rows, with, KEYED).run();
    TableCases.load(rows, without, KEYED).run();
    TableCases.load(deleted, with).keepingOutput().run();
    IORunnable restoreWith = restorer(with);
    IORunnable restoreWithout = restorer(without);
    race.compareAfter(
        () -> {
          restoreWith.run();
          restoreWithout.run();
        },
        "one-row upsert: 3 million deleted keys / none",
        TableCases.load(one, with).keepingOutput(),
        TableCases.load(one, without).keepingOutput());
  }

  private Contestant sparkRead(Path lake) {
    List<String> command =
        new ArrayList<>(race.java(SparkTableRead.class, lake, lake.toString()).command());
    command.set(2, System.getenv(SPARK_CLASS_PATH) + File.pathSeparator + command.get(2));
    command.addAll(
        1,
        Stream.of("java.lang.invoke", "java.nio", "sun.nio.ch")
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList());
    // Without these, Spark looks up the machine's own address.
    Map<String, String> loopback =
        Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost");
    return new Contestant(command, loopback, lake, race.peerOutput(), true);
  }

  private Path emptyLake(String name) throws IOException {
    Path lake = Files.createDirectories(data.directory()).resolve(name).toAbsolutePath();
    Contestant.remove(lake);
    return lake;
  }

  /** Copies a warehouse aside, and returns the action that puts the copy back. */
  private static IORunnable restorer(Path lake) throws IOException {
    Path copy = lake.resolveSibling(lake.getFileName() + "-copy");
    Contestant.remove(copy);
    PathUtils.copyDirectory(lake, copy);
    return () -> {
      Contestant.remove(lake);
      PathUtils.copyDirectory(copy, lake);
    };
  }

  private static byte[] orders(IntStream ids, int version) {
    return ids.mapToObj(
            id ->
                "{\"id\":%d,\"version\":%d,\"deleted\":false,\"shop\":\"shop-%d\",\"total\":%d.25,\"note\":\"order %d, changed %d times\"}\n"
                    .formatted(id, version, id % 30, id * 7 % 1_000, id, version))
        .collect(joining())
        .getBytes(UTF_8);
  }

  private static byte[] deletions(IntStream ids) {
    return ids.mapToObj(id -> "{\"id\":" + id + ",\"version\":1,\"deleted\":true}\n")
        .collect(joining())
        .getBytes(UTF_8);
  }

  /** Returns the summaries of the snapshots of the table t, by their sequence numbers. */
  private static NavigableMap<Long, Map<String, Object>> summaries(Path lake) throws IOException {
    Path directory = lake.resolve("default/t/metadata");
    Path file =
        directory.resolve(
            Files.readString(directory.resolve("version-hint.text")) + ".metadata.json");
    Object metadata =
        JsonFile.parse(file.toString(), Files.readAllBytes(file), IllegalStateException::new);
    NavigableMap<Long, Map<String, Object>> summaries = new TreeMap<>();
    for (Object element :
        JsonFile.elements(JsonFile.asObject(metadata).orElseThrow().get("snapshots"))) {
      Map<String, Object> snapshot = JsonFile.asObject(element).orElseThrow();
      summaries.put(
          count(snapshot, "sequence-number"),
          JsonFile.asObject(snapshot.get("summary")).orElseThrow());
    }
    return summaries;
  }

  private static long count(Map<String, Object> object, String key) {
    return Long.parseLong(object.getOrDefault(key, "0").toString());
  }
}
