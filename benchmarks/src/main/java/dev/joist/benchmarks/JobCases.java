package dev.joist.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Times conversions that flatten, unnest, partition or deduplicate records, against the same job in
 * DuckDB's SQL.
 */
final class JobCases {
  private static final List<String> TOP_LEVEL = List.of("id", "type", "created_at");
  private static final List<String> NESTED =
      List.of(
          "actor.id",
          "actor.login",
          "repo.id",
          "repo.name",
          "org.login",
          "payload.action",
          "payload.issue.state",
          "payload.issue.user.login");

  private JobCases() {}

  static void all(Race race, DataSets data) throws IOException, InterruptedException {
    flatten(race, data);
    unnest(race, data);
    Path logs = data.lines(Workload.LOGS);
    race.compare(
        "logs, 40 partitions: convert / DuckDB",
        race.convert(logs, "--partition-by", "host"),
        race.duckDbCopy(logs, "FROM %s", "FORMAT parquet", "PARTITION_BY host"));
    Path orders = data.lines(Workload.ORDERS);
    race.compare(
        "orders, a key: convert / DuckDB",
        race.convert(orders, "--primary-key", "id"),
        race.duckDbCopy(
            orders,
            "FROM %s QUALIFY row_number() OVER (PARTITION BY id ORDER BY timestamp DESC) = 1"));
    race.alone(
        "10 million primary keys, 512 MB heap: convert",
        race.convert(data.keyed(10_000_000), "--primary-key", "id").withHeap("512m"));
  }

  /** Times the search for repeated values in ten million rows, none of which repeats another. */
  static void unique(Race race, DataSets data) throws IOException, InterruptedException {
    Path rows = data.distinct(10_000_000);
    for (String fields : List.of("id", "token", "shop,receipt")) {
      race.compare(
          "10 million rows, 512 MB heap: --unique " + fields,
          race.joist("validate", rows, "--unique", fields).withHeap("512m"),
          race.java(
              DuckDbQuery.class,
              rows,
              "SELECT "
                  + fields
                  + " FROM read_json("
                  + Race.literal(rows)
                  + ") GROUP BY "
                  + fields
                  + " HAVING count(*) > 1"));
    }
  }

  /**
   * Times a split, in which each part has types of its own, against partitions that share theirs.
   */
  static void split(Race race, DataSets data) throws IOException, InterruptedException {
    Path logs = data.lines(Workload.LOGS);
    race.compare(
        "logs, 40 values: --split-by / --partition-by",
        race.split(logs, "host"),
        race.convert(logs, "--partition-by", "host"));
    race.alone(
        "logs, 1,000 values, 1 GB heap: --split-by",
        race.split(logs, "shard", "--step", "set shard = bytes % 1000").withHeap("1g"));
  }

  private static void flatten(Race race, DataSets data) throws IOException, InterruptedException {
    List<String> paths = Stream.concat(TOP_LEVEL.stream(), NESTED.stream()).toList();
    String fields =
        paths.stream()
            .map(
                path ->
                    "{\"type\":\"tree\",\"name\":\""
                        + path.replace('.', '_')
                        + "\",\"nodes\":[\""
                        + path.replace(".", "\",\"")
                        + "\"]}")
            .collect(joining(","));
    data.text("flatten.json", "{\"useFieldDiscovery\":false,\"fields\":[" + fields + "]}");
    String columns =
        paths.stream().map(path -> path + " AS " + path.replace('.', '_')).collect(joining(", "));
    Path events = data.lines(Workload.EVENTS);
    race.compare(
        "events, flattened: convert / DuckDB",
        race.convert(
            events,
            "--recipe",
            data.text("flatten.recipe", "flatten with 'flatten.json'").toString()),
        race.duckDbCopy(events, "SELECT " + columns + " FROM %s"));
  }

  private static void unnest(Race race, DataSets data) throws IOException, InterruptedException {
    Path orders = data.lines(Workload.ORDERS);
    race.compare(
        "orders, unnested: convert / DuckDB",
        race.convert(
            orders, "--recipe", data.text("unnest.recipe", "unnest pizzas as pizza").toString()),
        race.duckDbCopy(orders, "SELECT * EXCLUDE (pizzas), unnest(pizzas) AS pizza FROM %s"));
  }
}
