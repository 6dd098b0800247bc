package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Follows 5,000 small batches of upserts into one table, and checks that the loader neither slows
 * down nor grows. Bad files, drift and an outage of the catalog come between the batches. All files
 * stay in the input directory. In the end, the table must equal a model of it.
 */
final class Soak {
  private static final int BATCHES = 5_000;
  private static final int WINDOW = 500;
  private static final int KEYS = 10_000;
  private static final int RECORDS_PER_BATCH = 20;

  /**
   * Every hundredth batch comes with a bad file. It is mended 50 batches later, but for the last
   * one.
   */
  private static final int BETWEEN_BAD_FILES = 100;

  private static final int OUTAGE_AT = 2_520;
  private static final Pattern AWAY = Pattern.compile(".*cannot use the catalog.*trying again");

  private final Path lake;
  private final Follower loader;
  private final Random random = new Random(1);

  /** The winning record of each key. */
  private final Map<Integer, Order> model = new HashMap<>();

  private final double[] millis = new double[BATCHES + 1];
  private final long[] residentKilobytes = new long[BATCHES + 1];
  private final Map<Integer, Long> liveHeapBytes = new HashMap<>();
  private List<Order> late = List.of();

  /**
   * A change event. Its fields drift: {@code total} gains fractions, and {@code extra} moves to a
   * new key.
   */
  private record Order(int id, int version, boolean deleted) {
    Map<String, Object> fields() {
      return JsonDocument.object(
          "id",
          id,
          "version",
          version,
          "deleted",
          deleted,
          "total",
          BigDecimal.valueOf(id % 1_000)
              .add(version > 2 * 1_250 ? new BigDecimal("0.25") : BigDecimal.ZERO),
          "extra" + version / (2 * WINDOW),
          "order " + id);
    }
  }

  private Soak(Path lake, Follower loader) {
    this.lake = lake;
    this.loader = loader;
  }

  static void run(Race race, DataSets data) throws IOException, InterruptedException {
    Path lake = Files.createDirectories(data.directory()).resolve("soaked").toAbsolutePath();
    Contestant.remove(lake);
    Contestant load =
        TableCases.load(
            data.directory().resolve("landing"),
            lake,
            "--primary-key",
            "id",
            "--order-by",
            "version",
            "--delete-when",
            "deleted",
            "--keep-going",
            "--catalog-property",
            "jdbc.busy_timeout=500");
    try (Follower loader = new Follower(load)) {
      Soak soak = new Soak(lake, loader);
      soak.follow();
      soak.checkTable();
      soak.print();
    }
  }

  private void follow() throws IOException, InterruptedException {
    loader.load(taken(IntStream.range(0, KEYS).mapToObj(id -> new Order(id, 0, false)).toList()));
    for (int batch = 1; batch <= BATCHES; batch++) {
      // Batches have the even versions, and the late files have the odd ones.
      byte[] records = taken(orders(2 * batch));
      millis[batch] = batch == OUTAGE_AT ? loadDuringAnOutage(records) : loader.load(records);
      residentKilobytes[batch] = new ProcessStats(loader.pid()).residentKilobytes();
      if (batch % BETWEEN_BAD_FILES == 0) {
        late = orders(2 * batch + 1);
        String flaw =
            batch % (2 * BETWEEN_BAD_FILES) == 0
                ? "{\"id\":1,\"vers"
                : "{\"id\":\"x\",\"version\":1,\"stray\":1}\n";
        loader.load("late-" + batch + ".jsonl", (lines(late) + flaw).getBytes(UTF_8));
      } else if (batch % BETWEEN_BAD_FILES == BETWEEN_BAD_FILES / 2 && !late.isEmpty()) {
        loader.load("late-" + (batch - BETWEEN_BAD_FILES / 2) + ".jsonl", taken(late));
      }
      if (batch == 2 * WINDOW || batch == BATCHES) {
        liveHeapBytes.put(batch, liveHeapBytes());
      }
    }
  }

  /** Locks the catalog's database until the loader has failed three times. */
  private double loadDuringAnOutage(byte[] records) throws IOException {
    long start;
    try (Connection catalog =
            DriverManager.getConnection("jdbc:sqlite:" + lake.resolve("catalog.db"));
        Statement statement = catalog.createStatement()) {
      statement.execute("BEGIN EXCLUSIVE");
      start = loader.send("outage.jsonl", records);
      for (int failures = 0; failures < 3; failures++) {
        loader.await(AWAY);
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    loader.await(Follower.BATCH);
    return (System.nanoTime() - start) / 1e6;
  }

  private List<Order> orders(int version) {
    return random
        .ints(0, KEYS)
        .distinct()
        .limit(RECORDS_PER_BATCH)
        .mapToObj(id -> new Order(id, version, random.nextInt(20) == 0))
        .toList();
  }

  /** Enters records into the model, and returns their text. */
  private byte[] taken(List<Order> orders) {
    orders.forEach(
        order ->
            model.merge(
                order.id, order, BinaryOperator.maxBy(Comparator.comparingInt(Order::version))));
    return lines(orders).getBytes(UTF_8);
  }

  private static String lines(List<Order> orders) {
    return orders.stream()
        .map(order -> JsonDocument.printInLine(order.fields()) + "\n")
        .collect(joining());
  }

  private void checkTable() throws IOException, InterruptedException {
    List<String> expected =
        model.values().stream()
            .filter(order -> !order.deleted)
            .map(order -> canonical(order.fields()))
            .sorted()
            .toList();
    List<String> stored =
        output("./joist", "cat", "--warehouse", lake.toString(), "--table", "t")
            .lines()
            .map(row -> JsonFile.parse("a row", row.getBytes(UTF_8), IllegalStateException::new))
            .map(row -> canonical(JsonFile.asObject(row).orElseThrow()))
            .sorted()
            .toList();
    if (!stored.equals(expected)) {
      throw new IOException(
          "the table's " + stored.size() + " rows are not the model's " + expected.size());
    }
    System.out.printf(
        Locale.ROOT, "%-52s %6d%n", "soak: rows, all equal to the model's", stored.size());
  }

  /** Returns a row as text in which the order of keys does not count, and 7.0 is 7. */
  private static String canonical(Map<String, Object> row) {
    return new TreeMap<>(row).toString().replaceAll("\\.0\\b", "");
  }

  private void print() {
    print(
        "  mean time: last 500 batches / second 500",
        "ms",
        end -> Arrays.stream(millis, end - WINDOW + 1, end + 1).average().orElseThrow());
    print(
        "  their highest resident memory",
        "MB",
        end ->
            Arrays.stream(residentKilobytes, end - WINDOW + 1, end + 1).max().orElseThrow()
                / 1024.0);
    print(
        "  the live heap after them",
        "MB",
        end -> requireNonNull(liveHeapBytes.get(end)) / (double) (1 << 20));
  }

  private static void print(String label, String unit, IntToDoubleFunction ofWindowEndingAt) {
    double last = ofWindowEndingAt.applyAsDouble(BATCHES);
    double second = ofWindowEndingAt.applyAsDouble(2 * WINDOW);
    System.out.printf(
        Locale.ROOT,
        "%-52s %5.0f %s / %5.0f %s = %5.2f%n",
        label,
        last,
        unit,
        second,
        unit,
        last / second);
  }

  /** The last line of a class histogram has the total of all that survives a full collection. */
  private long liveHeapBytes() throws IOException, InterruptedException {
    String histogram =
        output(
                System.getProperty("java.home") + "/bin/jcmd",
                Long.toString(loader.pid()),
                "GC.class_histogram")
            .strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
  }

  private static String output(String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(List.of(command) + " failed");
    }
    return printed;
  }
}
