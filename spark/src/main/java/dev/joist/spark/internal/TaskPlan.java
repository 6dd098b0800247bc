package dev.joist.spark.internal;

import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.validator.check.Check;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** An input divided into tasks, and what every executor needs to carry one out. */
final class TaskPlan {
  final JavaSparkContext spark;
  final ConversionOptions options;
  final Feed feed;
  final Check check;
  final List<List<Split>> tasks;

  /**
   * An {@link ExecutorContext} as bytes, so that it does not matter which serializer the job has
   * chosen.
   */
  final Broadcast<byte[]> context;

  TaskPlan(JavaSparkContext spark, ConversionOptions options, Feed feed) {
    this.spark = spark;
    this.feed = feed;
    this.options = options;
    check = options.check();
    Reshaper reshaper = feed.reshaper() == Reshaper.NONE ? null : feed.reshaper();
    context =
        spark.broadcast(
            Serialization.pack(
                new ExecutorContext(
                    options,
                    feed.sources().syntax(),
                    reshaper,
                    new SerializableConfiguration(spark.hadoopConfiguration()))));
    tasks = new Splitter(feed).tasks(spark);
  }

  /** Returns one partition for each task. */
  static JavaRDD<byte[]> distribute(JavaSparkContext spark, List<? extends Serializable> tasks) {
    return spark.parallelize(
        tasks.stream().map(Serialization::pack).toList(), Math.max(1, tasks.size()));
  }
}
