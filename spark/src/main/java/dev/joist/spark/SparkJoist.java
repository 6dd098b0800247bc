package dev.joist.spark;

import dev.joist.converter.Codec;
import dev.joist.converter.SchemaFormat;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.spark.internal.ClusterConversion;
import dev.joist.spark.internal.Failures;
import dev.joist.spark.internal.HadoopFinder;
import dev.joist.spark.internal.Plan;
import dev.joist.spark.internal.SparkRows;
import dev.joist.spark.internal.Survey;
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
  private final Validator validator;

  /**
   * The verdict on an input, and its rows.
   *
   * @param rows empty if the input did not pass
   */
  public record Checked(Result result, Optional<Dataset<Row>> rows) {}

  /**
   * Where a conversion writes.
   *
   * @param directory gets one Parquet file for each task, or for each partition
   * @param rejects the file for the records that the validator sets aside, if it does
   */
  public record Output(String directory, Optional<String> rejects, Codec codec, boolean overwrite) {
    /** Creates an output with Snappy and no rejects, which replaces nothing. */
    public Output(String directory) {
      this(directory, Optional.empty(), Codec.SNAPPY, false);
    }
  }

  /** Creates a runner. The validator's threads and progress listener are not used. */
  public SparkJoist(SparkSession session, Validator validator) {
    this.session = session;
    this.validator = validator;
  }

  /** Reads all the input and judges it. */
  public Result validate(Input input) {
    return Failures.worded(() -> plan(input).survey().result());
  }

  /** Judges the input now. If it passes, the rows read it again whenever they are used. */
  public Checked read(Input input) {
    Survey survey = Failures.worded(() -> plan(input).survey());
    Result result = survey.result();
    return new Checked(
        result,
        result
            .schema()
            .map(
                schema ->
                    session.createDataFrame(
                        SparkRows.of(survey.parts(), schema),
                        StructType.fromDDL(SchemaFormat.SPARK.render(result)))));
  }

  /**
   * Judges the input and, if it passes, writes it to a directory that appears whole or not at all.
   */
  public Result convert(Input input, Output output) {
    if (validator.check().scan().screening().setAside() != output.rejects().isPresent()) {
      throw new JoistException(
          "a validator that sets records aside and a file for the rejects need each other");
    }
    output
        .rejects()
        .ifPresent(
            rejects ->
                HadoopFinder.checkNotRead(
                    session.sparkContext().hadoopConfiguration(), input, rejects));
    return Failures.worded(() -> new ClusterConversion(plan(input), output).run());
  }

  private Plan plan(Input input) {
    return new Plan(JavaSparkContext.fromSparkContext(session.sparkContext()), validator, input);
  }
}
