package dev.joist.spark.internal;

import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.Storage;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.files.Delegation;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.Fingerprint;
import dev.joist.iceberg.internal.load.Runner;
import dev.joist.iceberg.internal.load.TableSink;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Has the executors judge and write the rows of a load. The driver keeps the ledger, and commits.
 */
public final class ClusterRunner implements Runner {
  private final JavaSparkContext spark;
  private final ConversionOptions asked;

  private record Task(List<Split> splits) implements Serializable {}

  public ClusterRunner(JavaSparkContext spark, ConversionOptions asked) {
    this.spark = spark;
    this.asked = asked;
    checkHasNoKey(asked);
  }

  @Override
  public Storage storageOf(Input input) {
    return storage();
  }

  @Override
  public Storage storage() {
    return new HadoopStorage(spark.hadoopConfiguration());
  }

  @Override
  public List<Source> sources(Backlog backlog) {
    return backlog.sources();
  }

  @Override
  public Result run(ConversionOptions options, Feed feed, TableSink sink) {
    checkHasNoKey(options);
    TaskPlan plan = new TaskPlan(spark, options, feed);
    ScanJob survey = Failures.worded(plan::survey);
    if (!survey.result().ok()) {
      return survey.result();
    }
    Type.Struct schema = survey.result().schema().orElseThrow();
    sink.agree(schema);
    if (!sink.isDryRun()) {
      Failures.worded(
          () -> {
            for (byte[] written : write(plan, survey, sink.delegate())) {
              sink.add(Serialization.unpack(written, Delegation.Written.class));
            }
            survey.writeRejects(sink.rejects());
            return sink;
          });
    }
    return Uncheck.get(() -> sink.commit(survey.result()));
  }

  @Override
  public List<Fingerprint> fingerprint(List<Source> files) {
    TaskPlan plan =
        new TaskPlan(spark, asked, new Feed(Sources.of(files, Syntax.STRICT), Reshaper.NONE));
    Broadcast<byte[]> context = plan.context;
    return Failures.worded(
        () ->
            plan
                .distribute(plan.tasks.stream().map(Task::new).toList())
                .flatMap(
                    task ->
                        fingerprints(
                            ExecutorContext.of(context),
                            Serialization.unpack(task, Task.class).splits()))
                .collect()
                .stream()
                .map(sent -> Serialization.unpack(sent, Fingerprint.class))
                .toList());
  }

  /** Only the result of a task's one successful attempt comes back, so no row is there twice. */
  private static List<byte[]> write(TaskPlan plan, ScanJob survey, Delegation delegation) {
    Broadcast<byte[]> context = plan.context;
    byte[] sent = Serialization.pack(delegation);
    Type.Struct schema = survey.result().schema().orElseThrow();
    return ClusterConversion.parts(
            plan.options.layout(),
            survey,
            () -> Serialization.unpack(sent, Delegation.class).columns(schema))
        .all()
        .mapPartitions(
            parts -> {
              ExecutorContext own = ExecutorContext.of(context);
              Encoders encoders = new Encoders(new Workers(1), own.options().files());
              return List.of(
                      Serialization.pack(
                          Serialization.unpack(sent, Delegation.class)
                              .run(
                                  new HadoopStorage(own.hadoop().value()),
                                  outputs -> {
                                    while (parts.hasNext()) {
                                      parts.next().writeTo(outputs, encoders);
                                    }
                                  })))
                  .iterator();
            })
        .collect();
  }

  private static Iterator<byte[]> fingerprints(ExecutorContext context, List<Split> splits)
      throws IOException {
    SplitSources sources = context.sourcesOf(splits);
    List<byte[]> fingerprints = new ArrayList<>();
    for (Split split : splits) {
      if (split.endsFile()) {
        fingerprints.add(Serialization.pack(Fingerprint.of(sources.wholeOf(split))));
      }
    }
    return fingerprints.iterator();
  }

  private static void checkHasNoKey(ConversionOptions options) {
    if (!options.layout().primaryKey().isEmpty()) {
      throw new JoistException(
          "on Spark, load only appends; for a key, use SparkJoist.read with MERGE INTO, or load without Spark");
    }
  }
}
