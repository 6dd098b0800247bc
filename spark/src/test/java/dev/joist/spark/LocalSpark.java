package dev.joist.spark;

import org.apache.spark.sql.SparkSession;

/** The one Spark that all tests share. It listens on loopback only, and stops with the JVM. */
final class LocalSpark {
  /**
   * The session. The master {@code local[2,2]} means two threads, and two attempts for each task.
   */
  static final SparkSession SESSION =
      SparkSession.builder()
          .master("local[2,2]")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.sql.datetime.java8API.enabled", true)
          .config("spark.hadoop.fs.flaky.impl", FlakyFileSystem.class.getName())
          .config("spark.joist.taskBytes", "20k")
          .getOrCreate();

  private LocalSpark() {}
}
