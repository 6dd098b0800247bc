package dev.joist.benchmarks;

import java.util.Arrays;
import org.apache.spark.sql.SparkSession;

/**
 * Reads all of a table with Spark several times, and prints the median seconds of the later reads.
 */
public final class SparkTableRead {
  private static final int WARM_UP_READS = 15;
  private static final int TIMED_READS = 15;

  private SparkTableRead() {}

  /** Takes the warehouse whose table t is read. */
  public static void main(String[] arguments) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.log.level", "OFF")
            .config("spark.sql.catalog.joist", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.joist.type", "jdbc")
            .config("spark.sql.catalog.joist.uri", "jdbc:sqlite:" + arguments[0] + "/catalog.db")
            .config("spark.sql.catalog.joist.warehouse", "file://" + arguments[0])
            .getOrCreate();
    double[] seconds = new double[WARM_UP_READS + TIMED_READS];
    for (int read = 0; read < seconds.length; read++) {
      long start = System.nanoTime();
      spark.table("joist.default.t").write().format("noop").mode("overwrite").save();
      seconds[read] = (System.nanoTime() - start) / 1e9;
    }
    spark.stop();
    System.out.println(
        Arrays.stream(seconds).skip(WARM_UP_READS).sorted().toArray()[TIMED_READS / 2]);
  }
}
