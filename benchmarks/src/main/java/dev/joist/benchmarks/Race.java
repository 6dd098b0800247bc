package dev.joist.benchmarks;

import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Builds the processes to compare ({@link Contestant}s), runs them alternately several times, and
 * prints their median times.
 */
final class Race {
  private final Path ours;
  private final Path theirs;
  private final int runs;

  Race(DataSets data, int runs) {
    this.runs = runs;
    ours = data.directory().resolve("joist.parquet");
    theirs = data.directory().resolve("duckdb.parquet");
  }

  /** Returns the file that is removed before each run of a {@link #java} class. */
  Path peerOutput() {
    return theirs;
  }

  Contestant joist(String command, Path input, String... options) {
    List<String> words = new ArrayList<>(List.of("./joist", command, input.toString()));
    words.addAll(List.of(options));
    return new Contestant(words, Map.of(), input, ours, false);
  }

  Contestant convert(Path input, String... options) {
    return joist(
        "convert",
        input,
        Stream.concat(Stream.of("-o", ours.toString()), Stream.of(options)).toArray(String[]::new));
  }

  /** Returns a conversion into a file for each value of a field. */
  Contestant split(Path input, String field, String... options) {
    return joist(
        "convert",
        input,
        Stream.concat(
                Stream.of("--split-by", field, "-o", ours.resolve("{}.parquet").toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  /**
   * Returns a DuckDB run that converts the input to Parquet with default settings, which infer the
   * types from a sample.
   */
  Contestant duckDbCopy(Path input) {
    return duckDbCopy(input, "FROM %s");
  }

  /**
   * Returns a DuckDB run that writes the result of a query to Parquet. In the query, {@code %s}
   * stands for the input.
   */
  Contestant duckDbCopy(Path input, String query, String... options) {
    String files = literal(Files.isDirectory(input) ? input.resolve("*") : input);
    String select = query.replace("%s", "read_json(" + files + ")");
    return java(
        DuckDbQuery.class,
        input,
        "COPY ("
            + select
            + ") TO "
            + literal(theirs)
            + (options.length == 0 ? "" : " (" + String.join(", ", options) + ")"));
  }

  /** Returns a DuckDB run that infers the types from every record, and writes nothing. */
  Contestant duckDbDescribe(Path input) {
    return java(
        DuckDbQuery.class,
        input,
        "DESCRIBE FROM read_json(" + literal(input) + ", sample_size = -1)");
  }

  /**
   * Returns a run of a main class of this module, in a JVM of its own. The class must print its own
   * time in seconds.
   */
  Contestant java(Class<?> main, Path input, String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> words =
        new ArrayList<>(
            List.of(java, "-cp", System.getProperty("java.class.path"), main.getName()));
    words.addAll(List.of(arguments));
    return new Contestant(words, Map.of(), input, theirs, true);
  }

  /**
   * Returns a run of a job with the {@code spark-submit} in {@code SPARK_HOME}, on all local cores.
   * The output path is appended as the job's last argument.
   */
  Contestant spark(Path input, String... job) {
    Path output = ours.resolveSibling("spark-output");
    List<String> words =
        new ArrayList<>(
            List.of(System.getenv("SPARK_HOME") + "/bin/spark-submit", "--master", "local[*]"));
    List.of(
            "spark.ui.enabled=false",
            "spark.driver.bindAddress=127.0.0.1",
            "spark.driver.host=127.0.0.1")
        .forEach(setting -> words.addAll(List.of("--conf", setting)));
    words.addAll(List.of(job));
    words.add(output.toString());
    return new Contestant(words, Map.of(), input, output, false);
  }

  void compare(String label, Contestant contestant, Contestant peer)
      throws IOException, InterruptedException {
    compare(List.of(label), List.of(contestant), peer);
  }

  void compare(List<String> labels, List<Contestant> contestants, Contestant peer)
      throws IOException, InterruptedException {
    List<Contestant.Run> medians =
        medians(Stream.concat(contestants.stream(), Stream.of(peer)).toList());
    double peerSeconds = medians.get(contestants.size()).seconds();
    for (int i = 0; i < contestants.size(); i++) {
      print(labels.get(i), medians.get(i), peerSeconds);
    }
  }

  /**
   * Times {@code second}, which continues from the output of {@code first}, against {@code first}.
   */
  void inTurn(String label, Contestant first, Contestant second)
      throws IOException, InterruptedException {
    List<Contestant.Run> medians = medians(List.of(first, second));
    print(label, medians.get(1), medians.get(0).seconds());
  }

  /**
   * Like {@link #compare}, for runs that change what they read. {@code reset} undoes that before
   * each round.
   */
  void compareAfter(IORunnable reset, String label, Contestant contestant, Contestant peer)
      throws IOException, InterruptedException {
    List<Contestant.Run> medians = medians(List.of(peer, contestant), reset);
    print(label, medians.get(1), medians.get(0).seconds());
  }

  private static void print(String label, Contestant.Run run, double peerSeconds) {
    System.out.printf(
        Locale.ROOT,
        "%-52s %6.2f s / %6.2f s = %5.3f %6d MB %5.1f%% on the calling thread%n",
        label,
        run.seconds(),
        peerSeconds,
        run.seconds() / peerSeconds,
        run.peakMegabytes(),
        100 * run.callerShare());
  }

  void alone(String label, Contestant contestant) throws IOException, InterruptedException {
    Contestant.Run run = medians(List.of(contestant)).get(0);
    System.out.printf(
        Locale.ROOT, "%-52s %6.2f s %25d MB%n", label, run.seconds(), run.peakMegabytes());
  }

  /** Compares the files that Joist and DuckDB last wrote. */
  void printSizes(String label) throws IOException {
    double size = Files.size(ours) / 1e6;
    double peerSize = Files.size(theirs) / 1e6;
    System.out.printf(
        Locale.ROOT, "%-52s %5.0f MB / %5.0f MB = %5.2f%n", label, size, peerSize, size / peerSize);
  }

  /**
   * Runs all contestants. Returns for each the median time, the median share of the main thread,
   * and the highest peak memory.
   */
  private List<Contestant.Run> medians(List<Contestant> contestants)
      throws IOException, InterruptedException {
    return medians(contestants, () -> {});
  }

  private List<Contestant.Run> medians(List<Contestant> contestants, IORunnable reset)
      throws IOException, InterruptedException {
    Contestant.Run[][] all = new Contestant.Run[contestants.size()][runs];
    for (int round = 0; round < runs; round++) {
      reset.run();
      for (int i = 0; i < contestants.size(); i++) {
        all[i][round] = contestants.get(i).run();
      }
    }
    return Stream.of(all)
        .map(
            own ->
                new Contestant.Run(
                    median(own, Contestant.Run::seconds),
                    Stream.of(own).mapToLong(Contestant.Run::peakMegabytes).max().orElseThrow(),
                    median(own, Contestant.Run::callerShare)))
        .toList();
  }

  private static double median(Contestant.Run[] runs, ToDoubleFunction<Contestant.Run> figure) {
    return Stream.of(runs).mapToDouble(figure).sorted().toArray()[runs.length / 2];
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
