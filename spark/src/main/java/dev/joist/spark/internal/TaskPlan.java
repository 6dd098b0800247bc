package dev.joist.spark.internal;

import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.chunk.Splits;
import dev.joist.core.source.Source;
import dev.joist.core.storage.PathInfo;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** An input divided into tasks: one split of a large file each, or several small files. */
public final class TaskPlan {
  /** The setting for how much input a task takes. */
  private static final String TASK_BYTES = "spark.joist.taskBytes";

  private static final long USUAL_TASK_BYTES = 128 << 20;

  /** The driver holds a shape for each task, so a huge input gets larger tasks, not ever more. */
  private static final int MOST_TASKS = 4_000;

  /** What opening a file counts for, so that tiny files are spread over tasks too. */
  private static final int OPENING_BYTES = 1 << 16;

  final JavaSparkContext spark;
  final ConversionOptions options;
  final Feed feed;
  final Check check;
  final List<List<Split>> tasks = new ArrayList<>();

  /** Sent as bytes, so that it does not matter which serializer the job has chosen. */
  final Broadcast<byte[]> context;

  public TaskPlan(JavaSparkContext spark, ConversionOptions options, Input input) {
    this(spark, options, options.feed(input, new HadoopStorage(spark.hadoopConfiguration())));
  }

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
    divide(
        spark
            .getConf()
            .getSizeAsBytes(
                TASK_BYTES, Math.max(USUAL_TASK_BYTES, feed.sources().size() / MOST_TASKS)));
  }

  /** Runs the first job, and judges the input. */
  public ScanJob survey() {
    return new ScanJob(this);
  }

  HadoopStorage storage() {
    return new HadoopStorage(spark.hadoopConfiguration());
  }

  private void divide(long taskBytes) {
    long room = 0;
    Split previous = null;
    for (Split split : splits(taskBytes)) {
      boolean sameArchive =
          previous != null && split.packed() != null && split.stored().equals(previous.stored());
      previous = split;
      long bytes =
          sameArchive ? 0 : split.isWholeFile() ? split.end() + OPENING_BYTES : Long.MAX_VALUE / 2;
      if (!sameArchive && bytes > room) {
        tasks.add(new ArrayList<>());
        room = taskBytes;
      }
      tasks.get(tasks.size() - 1).add(split);
      room -= bytes;
    }
  }

  private List<Split> splits(long spacing) {
    List<Split> splits = new ArrayList<>();
    for (int index = 0; index < feed.sources().all().size(); index++) {
      Source source = feed.sources().all().get(index);
      PathInfo file =
          source
              .file()
              .orElseThrow(
                  () ->
                      new JoistException(
                          "executors cannot read " + source.name() + "; give Spark files"));
      Split.Stored stored =
          new Split.Stored(
              file.path().toString(),
              ((HadoopPath) file.path()).path().toUri(),
              file.size(),
              file.version());
      Split.Packed packed =
          (source instanceof Source.Rest rest ? rest.whole() : source)
                  instanceof Source.OfMember member
              ? new Split.Packed(member.archive().format(), member.member())
              : null;
      long start = source instanceof Source.OfFile part ? part.start() : 0;
      for (long end :
          source instanceof Source.OfFile whole ? ends(whole, spacing) : List.of(file.size())) {
        splits.add(
            new Split(
                splits.size(),
                index,
                source.name(),
                source.below(),
                stored,
                start,
                end,
                source.textStart(),
                source.firstLine(),
                packed));
        start = end;
      }
    }
    return splits;
  }

  private List<Long> ends(Source.OfFile file, long spacing) {
    // An executor does not know how many lines precede its split.
    if (feed.reshaper().needsLines()) {
      return List.of(file.end());
    }
    try {
      return Stream.concat(
              Splits.of(file, feed.sources().syntax(), spacing).stream(), Stream.of(file.end()))
          .toList();
    } catch (IOException e) {
      throw JoistException.cannot("read " + file.name(), e);
    }
  }

  /** Returns one partition for each task. */
  JavaRDD<byte[]> distribute(List<? extends Serializable> tasks) {
    return spark.parallelize(
        tasks.stream().map(Serialization::pack).toList(), Math.max(1, tasks.size()));
  }
}
