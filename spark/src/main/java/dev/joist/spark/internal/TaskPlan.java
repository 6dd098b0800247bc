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

/** An input divided into Spark tasks, and the settings that an executor needs to run a task. */
final class TaskPlan {
  final JavaSparkContext spark;
  final ConversionOptions options;
  final Feed feed;
  final Check check;
  final List<List<Split>> tasks;

  /**
   * The {@link ExecutorContext}, broadcast as bytes so that it works with any serializer that Spark
   * is set to use.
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

  /** Returns an RDD of the serialized tasks, with one RDD partition for each task. */
  static JavaRDD<byte[]> distribute(JavaSparkContext spark, List<? extends Serializable> tasks) {
    return spark.parallelize(
        tasks.stream().map(Serialization::pack).toList(), Math.max(1, tasks.size()));
  }
}
