package dev.joist.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times {@code convert} and {@code validate} on their own, with no JSON Schema and no
 * transformation of records.
 */
final class SpeedCases {
  private SpeedCases() {}

  static void plain(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.TIDY) {
      againstDuckDb(race, workload, data.lines(workload));
    }
  }

  static void lifelike(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.LIFELIKE) {
      againstDuckDb(race, workload, data.lines(workload), "--profile", "lenient");
    }
  }

  static void polars(Race race, DataSets data) throws IOException, InterruptedException {
    Polars polars = Polars.install(data.directory().resolve("polars")).orElse(null);
    if (polars == null) {
      System.out.println("Polars: skipped, since it needs Node.js");
      return;
    }
    for (int megabytes : List.of(data.megabytes() / 10, data.megabytes())) {
      for (Workload workload : List.of(Workload.LOGS, Workload.ORDERS)) {
        Path input = data.lines(workload, megabytes);
        race.compare(
            workload + ", " + megabytes + " MB: convert / Polars",
            race.convert(input),
            polars.convert(input, race.peerOutput()));
      }
    }
  }

  static void loose(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.TIDY) {
      Path input = data.loose(workload);
      race.compare(
          workload + ", loose: convert / DuckDB", race.convert(input), race.duckDbCopy(input));
      race.compare(
          workload + ", loose: validate / DuckDB",
          race.joist("validate", input),
          race.duckDbDescribe(input));
    }
  }

  static void layouts(Race race, DataSets data) throws IOException, InterruptedException {
    Map<String, Path> inputs = new LinkedHashMap<>();
    inputs.put("logs, 200 gzip files", data.gzipFiles(Workload.LOGS, 200));
    inputs.put("orders, one gzip file", data.gzip(Workload.ORDERS));
    inputs.put("orders, one array", data.array(Workload.ORDERS));
    inputs.put("orders, 10,000 files", data.smallFiles(Workload.ORDERS, 10_000));
    for (Map.Entry<String, Path> input : inputs.entrySet()) {
      race.compare(
          input.getKey() + ": convert / DuckDB",
          race.convert(input.getValue()),
          race.duckDbCopy(input.getValue()));
    }
  }

  static void late(Race race, DataSets data) throws IOException, InterruptedException {
    race.compare(
        List.of(
            "orders, late field: convert / plain",
            "orders, late nested field: convert / plain",
            "orders, late fraction: convert / plain"),
        List.of(
            race.convert(data.endingIn(Workload.ORDERS, "field", "{\"note\":\"late\"}")),
            race.convert(
                data.endingIn(Workload.ORDERS, "nested", "{\"pizzas\":[{\"crust\":\"thin\"}]}")),
            race.convert(data.endingIn(Workload.ORDERS, "fraction", "{\"id\":0.5}"))),
        race.convert(data.lines(Workload.ORDERS)));
  }

  static void threads(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.TIDY) {
      Path input = data.lines(workload);
      race.compare(
          workload + ": convert on one thread / on two",
          race.convert(input, "--threads", "1"),
          race.convert(input, "--threads", "2"));
    }
  }

  static void scale(Race race, DataSets data) throws IOException, InterruptedException {
    for (int megabytes : List.of(data.megabytes() / 10, data.megabytes() * 4)) {
      race.alone(
          "events, " + megabytes + " MB: convert",
          race.convert(data.lines(Workload.EVENTS, megabytes)));
    }
  }

  static void tiny(Race race, DataSets data) throws IOException, InterruptedException {
    Path input = data.tiny(Workload.ORDERS);
    race.compare(
        "1 KB: convert / a whole JVM with DuckDB",
        race.convert(input),
        race.duckDbCopy(input).withStartUp());
    if (!Files.exists(Path.of("cli/target/dist"))) {
      System.out.println("the packages: skipped, since they need mvn package -Pdist");
      return;
    }
    Path installed = data.directory().toAbsolutePath().resolve("installed");
    Contestant.remove(installed);
    Files.createDirectories(installed);
    String install =
        """
        tar -xzf cli/target/dist/*.tar.gz -C "$1" && mv "$1"/joist-* "$1/archive"
        python3 -m venv "$1/wheel" && "$1/wheel/bin/pip" install -q --no-index cli/target/dist/*.whl
        """;
    new ProcessBuilder("sh", "-c", install, "sh", installed.toString())
        .inheritIO()
        .start()
        .waitFor();
    for (String kind : List.of("archive", "wheel")) {
      Contestant packaged =
          race.convert(input)
              .from(
                  installed.resolve(kind + "/bin/joist"),
                  Map.of("XDG_CACHE_HOME", installed.toString()));
      // Run once untimed, because the first run builds the JVM's class data sharing archive.
      packaged.run();
      race.compare(
          "1 KB: convert from the " + kind + " / the launcher", packaged, race.convert(input));
    }
  }

  private static void againstDuckDb(Race race, Workload workload, Path input, String... options)
      throws IOException, InterruptedException {
    race.compare(
        workload + ": convert / DuckDB", race.convert(input, options), race.duckDbCopy(input));
    race.printSizes(workload + ": output size / DuckDB's");
    race.compare(
        workload + ": validate / DuckDB",
        race.joist("validate", input, options),
        race.duckDbDescribe(input));
  }
}
