package dev.joist.benchmarks;

import org.apache.spark.sql.SparkSession;

/** Converts JSON to Parquet with Spark alone. */
public final class SparksOwnJob {
  private SparksOwnJob() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark.read().json(arguments[0]).write().parquet(arguments[1]);
    spark.stop();
  }
}
