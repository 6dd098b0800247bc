package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times loads into an Iceberg table, each with a 512 MB heap. */
final class TableCases {
  static final String HEAP = "512m";
  private static final int KEYS = 10_000_000;
  private static final int FILES = 100_000;
  private static final int COMMITS = 1_000;

  private TableCases() {}

  static void all(Race race, DataSets data) throws IOException, InterruptedException {
    Path lake = data.directory().resolve("lake");
    Path logs = data.lines(Workload.LOGS);
    race.compare("logs: load / convert", load(logs, lake), race.convert(logs).withHeap(HEAP));
    String[] keyed = {"--primary-key", "id", "--order-by", "version"};
    race.inTurn(
        "upsert of 1% of 10 million keys / first load",
        load(data.everyNthKey(KEYS, 1), lake, keyed),
        load(data.everyNthKey(KEYS, 100), lake, keyed).keepingOutput());

    follow("appends", data.directory().resolve("landing"), lake);
    follow("upserts", data.directory().resolve("landing"), lake, keyed);
  }

  /** Returns a load into the table t, which removes the warehouse first. */
  static Contestant load(Path input, Path lake, String... options) {
    return command(List.of("load"), input, lake, options);
  }

  private static Contestant command(List<String> name, Path input, Path lake, String... options) {
    List<String> words = new ArrayList<>(List.of("./joist"));
    words.addAll(name);
    words.addAll(List.of(input.toString(), "--warehouse", lake.toString(), "--table", "t"));
    words.addAll(List.of(options));
    return new Contestant(words, Map.of(), input, lake, false).withHeap(HEAP);
  }

  /**
   * Times a second load of 100,000 files that are all loaded already. Each file is first
   * overwritten with junk of the same size and modification time, so the load would fail if it read
   * any file.
   */
  static void rerun(Race race, DataSets data) throws IOException, InterruptedException {
    Path landing = data.directory().resolve("landing");
    Path lake = data.directory().resolve("lake");
    Contestant.remove(landing);
    Files.createDirectories(landing);
    for (int file = 0; file < FILES; file++) {
      Files.writeString(landing.resolve(file + ".jsonl"), record(file, 0));
    }
    load(landing, lake).run();
    for (int file = 0; file < FILES; file++) {
      Path path = landing.resolve(file + ".jsonl");
      FileTime time = Files.getLastModifiedTime(path);
      Files.setLastModifiedTime(
          Files.writeString(path, "x".repeat(record(file, 0).length())), time);
    }
    Contestant rerun = load(landing, lake).keepingOutput();
    race.alone("rerun over 100,000 files, none read", rerun);
    race.compare(
        "  table status of them / that rerun",
        command(List.of("table", "status"), landing, lake).keepingOutput(),
        rerun);
  }

  /**
   * Times 1,000 commits of {@code load --follow}, each from the moment that a file appears until
   * its load is reported. Each file has one record with a new key, and one with a lower key that
   * has usually been loaded before.
   */
  private static void follow(String label, Path landing, Path lake, String... options)
      throws IOException {
    Contestant.remove(lake);
    double[] millis = new double[COMMITS + 1];
    try (Follower loader = new Follower(load(landing, lake, options))) {
      for (int commit = 1; commit <= COMMITS; commit++) {
        millis[commit] =
            loader.load((record(commit, commit) + record(commit / 2, commit)).getBytes(UTF_8));
      }
    }
    printCommits("--follow, " + label + ": 1,000th commit / 10th", millis[COMMITS], millis[10]);
    printCommits(
        "  the mean of the last 100 / of the 101st to 200th",
        mean(millis, COMMITS - 99),
        mean(millis, 101));
  }

  private static double mean(double[] millis, int first) {
    return Arrays.stream(millis, first, first + 100).average().orElseThrow();
  }

  private static void printCommits(String label, double late, double early) {
    System.out.printf(
        Locale.ROOT, "%-52s %5.0f ms / %5.0f ms = %5.2f%n", label, late, early, late / early);
  }

  static String record(int key, int version) {
    return "{\"id\":\"order-" + key + "\",\"version\":" + version + "}\n";
  }
}
