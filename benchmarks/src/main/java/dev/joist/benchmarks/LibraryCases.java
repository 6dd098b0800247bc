package dev.joist.benchmarks;

import dev.joist.inference.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Times Joist inside other programs: as one library call, as a loop that appends records, and on
 * Spark.
 */
final class LibraryCases {
  private LibraryCases() {}

  static void call(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.TIDY) {
      Path input = data.lines(workload);
      race.compare(
          workload + ": the library, default JVM / convert",
          race.java(LibraryCall.class, input, input.toString(), race.peerOutput().toString())
              .withStartUp(),
          race.convert(input));
    }
  }

  static void writer(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.TIDY) {
      Path input = data.lines(workload);
      String contract = ContractCases.contractOf(workload, race, data);
      Contestant loop =
          race.java(
              AppendLoop.class,
              input,
              contract,
              input.toString(),
              data.directory().resolve("appended.parquet").toString());
      race.compare(
          workload + ": append loop / convert on one thread",
          loop,
          race.convert(input, "--threads", "1"));
    }
  }

  static void spark(Race race, DataSets data) throws IOException, InterruptedException {
    String jar = "spark/target/joist-spark-" + Version.current() + ".jar";
    if (System.getenv("SPARK_HOME") == null || !Files.exists(Path.of(jar))) {
      System.out.println(
          "spark: skipped, since it needs SPARK_HOME, and mvn package to have made " + jar);
      return;
    }
    String benchmarks = System.getProperty("java.class.path");
    for (Workload workload : Workload.TIDY) {
      Path input = data.lines(workload);
      race.compare(
          workload + ": convert on Spark / Spark's own",
          race.spark(input, jar, "convert", input.toString(), "-o"),
          race.spark(input, "--class", SparksOwnJob.class.getName(), benchmarks, input.toString()));
    }
  }
}
