package dev.joist.spark;

import dev.joist.converter.Converter;
import dev.joist.converter.SchemaFormat;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.core.Facade;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.internal.load.LoadSettings;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.spark.internal.ClusterConversion;
import dev.joist.spark.internal.ClusterRunner;
import dev.joist.spark.internal.Failures;
import dev.joist.spark.internal.ScanJob;
import dev.joist.spark.internal.TaskPlan;
import dev.joist.validator.Validator;
import java.util.Optional;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Runs a validator's checks on a cluster. The names in an {@link Input} are then paths of any
 * Hadoop file system; give those with a scheme through {@link Input.Builder#glob}.
 *
 * <p>Each call throws {@link JoistException} if it cannot run.
 */
public final class SparkJoist {
  private final SparkSession session;
  private final ConverterSettings settings;

  /**
   * The verdict on an input, and its rows.
   *
   * @param rows empty if the input did not pass
   */
  public record Checked(Result result, Optional<Dataset<Row>> rows) {}

  /** Creates a runner. The validator's threads and progress listener are not used. */
  public SparkJoist(SparkSession session, Validator validator) {
    this(session, Converter.builder().validator(validator).build());
  }

  /** Creates a runner with a converter's keys, partitions, rejects and compression too. */
  public SparkJoist(SparkSession session, Converter converter) {
    this.session = session;
    settings = Facade.unwrap(converter);
  }

  /** Returns a loader whose rows the executors read and write. It appends, and refuses a key. */
  public static Loader loader(SparkSession session, Loader loader) {
    LoadSettings settings = Facade.unwrap(loader);
    return new Loader(
        settings.on(
            new ClusterRunner(
                JavaSparkContext.fromSparkContext(session.sparkContext()),
                settings.converter().options())));
  }

  /** Reads all the input and judges it. */
  public Result validate(Input input) {
    return Failures.worded(() -> plan(input).survey().result());
  }

  /** Judges the input now. If it passes, the rows read it again whenever they are used. */
  public Checked read(Input input) {
    ScanJob survey = Failures.worded(() -> plan(input).survey());
    Result result = survey.result();
    return new Checked(
        result,
        result
            .schema()
            .map(schema -> StructType.fromDDL(SchemaFormat.SPARK.render(result)))
            .map(columns -> session.createDataFrame(survey.rows(), columns)));
  }

  /**
   * Judges the input and, if it passes, writes it to a directory that appears whole or not at all.
   * That gets one Parquet file for each task, or for each partition.
   */
  public Result convert(Input input, String directory) {
    return Failures.worded(() -> ClusterConversion.run(plan(input), settings, directory));
  }

  private TaskPlan plan(Input input) {
    return new TaskPlan(
        JavaSparkContext.fromSparkContext(session.sparkContext()), settings.options(), input);
  }
}
