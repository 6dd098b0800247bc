package dev.joist.spark;

import dev.joist.cli.Cli;
import dev.joist.cli.terminal.Terminal;
import dev.joist.spark.internal.SparkEngine;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** The {@code joist} command, for {@code spark-submit}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    SparkEngine engine =
        new SparkEngine(() -> SparkSession.builder().appName("joist").getOrCreate());
    int status = new Cli(Terminal.ofProcess(), engine).run(List.of(arguments));
    if (SparkSession.getDefaultSession().isDefined()) {
      SparkSession.getDefaultSession().get().stop();
    }
    // Exit only on failure: a cluster manager treats any System.exit in a job as a failure, even
    // with status 0.
    if (status != 0) {
      System.exit(status);
    }
  }
}
