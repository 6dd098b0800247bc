package dev.joist.spark.internal;

import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Splits;
import dev.joist.validator.Validator;
import dev.joist.validator.spi.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** An input divided into tasks: one stretch of a large file each, or several small files. */
public final class Plan {
  /** The setting for how much input a task takes. */
  private static final String TASK_BYTES = "spark.joist.taskBytes";

  private static final long USUAL_TASK_BYTES = 128 << 20;

  /** The driver holds a shape for each task, so a huge input gets larger tasks, not ever more. */
  private static final int MOST_TASKS = 4_000;

  /** What opening a file counts for, so that tiny files are spread over tasks too. */
  private static final int OPENING_BYTES = 1 << 16;

  final JavaSparkContext spark;
  final Sources sources;
  final Check check;
  final List<List<Stretch>> tasks = new ArrayList<>();

  /** Sent as bytes, so that it does not matter which serializer the job has chosen. */
  final Broadcast<byte[]> kit;

  public Plan(JavaSparkContext spark, Validator validator, Input input) {
    this.spark = spark;
    check = validator.check();
    sources = input.resolve(choice -> new HadoopFinder(hadoop(), choice));
    Reshaper recipe = sources.reshaper() == Reshaper.NONE ? null : sources.reshaper();
    kit =
        spark.broadcast(
            Parcels.pack(
                new Kit(
                    validator, sources.syntax(), recipe, new SerializableConfiguration(hadoop()))));
    divide(
        spark
            .getConf()
            .getSizeAsBytes(TASK_BYTES, Math.max(USUAL_TASK_BYTES, sources.size() / MOST_TASKS)));
  }

  /** Runs the first job, and judges the input. */
  public Survey survey() {
    return new Survey(this);
  }

  Configuration hadoop() {
    return spark.hadoopConfiguration();
  }

  private void divide(long taskBytes) {
    long room = 0;
    for (Stretch stretch : stretches(taskBytes)) {
      long bytes = stretch.isWholeFile() ? stretch.end() + OPENING_BYTES : Long.MAX_VALUE / 2;
      if (bytes > room) {
        tasks.add(new ArrayList<>());
        room = taskBytes;
      }
      tasks.get(tasks.size() - 1).add(stretch);
      room -= bytes;
    }
  }

  private List<Stretch> stretches(long spacing) {
    List<Stretch> stretches = new ArrayList<>();
    for (int index = 0; index < sources.all().size(); index++) {
      HadoopFile file = (HadoopFile) sources.all().get(index);
      long start = 0;
      for (long end : ends(file, spacing)) {
        stretches.add(
            new Stretch(
                stretches.size(),
                index,
                file.name(),
                file.address(),
                start,
                end,
                file.size(),
                file.modified()));
        start = end;
      }
    }
    return stretches;
  }

  private List<Long> ends(HadoopFile file, long spacing) {
    try {
      return Stream.concat(
              Splits.of(file, file::openAt, sources.syntax(), spacing).stream(),
              Stream.of(file.size()))
          .toList();
    } catch (IOException e) {
      throw JoistException.cannot("read " + file.name(), e);
    }
  }
}
