package dev.joist.spark.internal;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.Engine;
import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.pipeline.SplitConversion;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.Storages;
import dev.joist.core.text.Option;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Engine} in which Spark's executors read and write the rows. The driver merges the types
 * and rule violations that the executors found in the input, and commits the output.
 *
 * @param session supplies the Spark session. The supplier is not called until the user's options
 *     have been checked, so that a bad option fails before Spark starts.
 */
public record SparkEngine(Supplier<SparkSession> session) implements Engine {
  private record Task(List<Split> splits) implements Serializable {}

  @Override
  public Storage storage() {
    return new HadoopStorage(spark().hadoopConfiguration());
  }

  @Override
  public Storage storageOf(Input input) {
    if (InputSettings.of(input).selection().storage() instanceof Storages own
        && own.isAnonymous()) {
      throw new JoistException(
          "Spark reads a bucket through Hadoop, so "
              + Option.NO_SIGN_REQUEST
              + " does nothing there; set fs.s3a.aws.credentials.provider");
    }
    return storage();
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public void checkCanWriteToStream() {
    throw new JoistException("Spark writes a directory; name one with -o");
  }

  @Override
  public void checkCanUpsert() {
    throw new JoistException(
        "on Spark, load only appends; for a key, use SparkJoist.read with MERGE INTO, or load without Spark");
  }

  @Override
  public void checkCanSplit() {
    throw cannotSplit();
  }

  @Override
  public <W extends Write> SplitConversion.Outcome<W> split(
      ConversionOptions whole, Feed feed, SplitConversion.Targets<W> targets) {
    throw cannotSplit();
  }

  @Override
  public Evidence scan(ConversionOptions options, Feed feed) {
    return scanJob(options, feed).evidence();
  }

  @Override
  public <W extends Write> Prepared<W> write(ConversionOptions options, Feed feed, Sink<W> sink)
      throws IOException {
    ScanJob scan = scanJob(options, feed);
    Verdict verdict = judge(scan, sink.table());
    if (!verdict.ok()) {
      return Prepared.refused(verdict);
    }
    Type.Struct schema = verdict.result().schema().orElseThrow();
    W write = sink.begin(options.layout().ofFiles(schema));
    Result.Rows rows = Failures.worded(() -> WriteJob.run(scan, schema, write, sink.rejects()));
    return Prepared.of(
        verdict.with(
            options
                .layout()
                .counted(verdict.result(), scan.evidence(), rows, Layout.Use.NEW_OUTPUT)),
        write);
  }

  @Override
  public Verdict validate(ConversionOptions options, Feed feed, @Nullable StoredTable table)
      throws IOException {
    ScanJob scan = scanJob(options, feed);
    Verdict verdict = judge(scan, table);
    if (!verdict.ok() || !options.layout().hasKey()) {
      return verdict;
    }
    try (ScannedRows rows = GatherJobs.rowsOf(scan, /* counts= */ true)) {
      return verdict.with(
          options
              .layout()
              .counted(
                  verdict.result(),
                  scan.evidence(),
                  rows.kept().orElseThrow(),
                  Layout.Use.VALIDATION));
    }
  }

  @Override
  public ScannedRows gather(ConversionOptions options, Feed feed, Wanted wanted) {
    return GatherJobs.rowsOf(scanJob(options, feed), /* counts= */ false);
  }

  /**
   * Returns the verdict on a scanned input by all rules. With a primary key, it has no counts of
   * rows.
   */
  public static Verdict judge(ScanJob scan, @Nullable StoredTable table) throws IOException {
    ConversionOptions options = scan.plan().options;
    Verdict verdict = options.verdict(scan.plan().check, scan.evidence());
    if (options.expectations().isEmpty()) {
      return verdict;
    }
    try (ScannedRows rows =
        GatherJobs.rowsOf(scan, options.expectations().needKeptRows(options.layout().key()))) {
      return options.expecting(
          verdict, scan.plan().check, rows, table, Workspace.of(scan.plan().check.threads()));
    }
  }

  @Override
  public <T extends Serializable> List<T> readEach(List<Source> files, FileTask<T> task) {
    return Failures.worded(
        () -> {
          JavaSparkContext spark = spark();
          Broadcast<byte[]> hadoop =
              spark.broadcast(
                  Serialization.pack(new SerializableConfiguration(spark.hadoopConfiguration())));
          List<Task> tasks =
              new Splitter(new Feed(Sources.of(files, Syntax.STRICT), Reshaper.NONE))
                  .tasks(spark).stream().map(Task::new).toList();
          return TaskPlan.distribute(spark, tasks)
              .flatMap(sent -> readWholeFiles(hadoop, Serialization.unpack(sent, Task.class), task))
              .collect()
              .stream()
              .map(Serialization::<T>unpackAs)
              .toList();
        });
  }

  /** Runs the first Spark job, which checks the input and infers its schema. */
  public ScanJob scanJob(ConversionOptions options, Feed feed) {
    return Failures.worded(() -> new ScanJob(new TaskPlan(spark(), options, feed)));
  }

  private JavaSparkContext spark() {
    return JavaSparkContext.fromSparkContext(session.get().sparkContext());
  }

  /**
   * Runs {@code reader} on each file assigned to one Spark task, and returns the serialized
   * results. The reader needs whole files, but a large file may have been divided into splits (byte
   * ranges) across several tasks. To read such a file exactly once, the task that has the last
   * split reads all of it.
   */
  private static Iterator<byte[]> readWholeFiles(
      Broadcast<byte[]> hadoop, Task task, FileTask<?> reader) throws IOException {
    HadoopStorage storage =
        new HadoopStorage(
            Serialization.unpack(hadoop.value(), SerializableConfiguration.class).value());
    SplitSources sources = new SplitSources(storage, task.splits());
    List<byte[]> results = new ArrayList<>();
    for (Split split : task.splits()) {
      if (split.endsFile()) {
        results.add(Serialization.pack(reader.read(sources.wholeOf(split))));
      }
    }
    return results.iterator();
  }

  private static JoistException cannotSplit() {
    return new JoistException(
        Option.SPLIT_BY
            + " does not run on Spark; run it without, or once for each value with a recipe that keeps its records");
  }
}
