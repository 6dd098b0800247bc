package dev.joist.spark;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.converter.Converter;
import dev.joist.converter.SchemaFormat;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FailedCheckException;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.spark.internal.Failures;
import dev.joist.spark.internal.ScanJob;
import dev.joist.spark.internal.SparkEngine;
import dev.joist.validator.Validator;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Validates, reads and converts JSON on a Spark cluster. An {@link Input} may name paths of any
 * Hadoop file system. If a path has a scheme, such as {@code hdfs:}, add it to the input with
 * {@link Input.Builder#glob}.
 *
 * <p>Each call throws {@link JoistException} if it cannot run.
 */
public final class SparkJoist {
  private final SparkSession session;
  private final SparkEngine engine;
  private final ConverterSettings settings;

  /**
   * The result of checking an input, together with its rows.
   *
   * @param rows the rows as a DataFrame; empty if the input did not pass
   */
  public record Checked(Result result, Optional<Dataset<Row>> rows) {
    /**
     * Returns the rows.
     *
     * @throws FailedCheckException if the input did not pass
     */
    public Dataset<Row> orThrow() {
      result.orThrow();
      return rows.orElseThrow();
    }
  }

  /**
   * Creates a runner that applies the validator's checks. The validator's thread count and progress
   * listener are not used.
   */
  public SparkJoist(SparkSession session, Validator validator) {
    this(session, Converter.builder().validator(validator).build());
  }

  /**
   * Creates a runner that applies the converter's checks, and also its settings for primary keys,
   * partitions, rejected records and compression.
   */
  public SparkJoist(SparkSession session, Converter converter) {
    this.session = session;
    engine = new SparkEngine(() -> session);
    settings = ConverterSettings.of(converter).on(engine);
  }

  /**
   * Returns a copy of {@code loader} that reads and writes its rows on Spark's executors. The copy
   * can only append to a table, so this method throws {@link JoistException} if {@code loader} has
   * a primary key.
   */
  @CheckReturnValue
  public static Loader loader(SparkSession session, Loader loader) {
    return LoaderSettings.of(loader).loaderOn(new SparkEngine(() -> session));
  }

  /** Reads and checks every record of the input, and writes nothing. */
  @CheckReturnValue
  public Result validate(Input input) {
    return settings.toConverter().validate(input);
  }

  /**
   * Checks the input now and, if it passes, returns its rows as a DataFrame. The DataFrame is lazy:
   * it reads the input again whenever it is used.
   */
  @CheckReturnValue
  public Checked read(Input input) {
    ScanJob scan = engine.scanJob(settings.options().started(), settings.feed(input));
    Result result = Failures.worded(() -> SparkEngine.judge(scan, /* table= */ null)).result();
    return new Checked(
        result,
        result
            .schema()
            .map(schema -> StructType.fromDDL(SchemaFormat.SPARK.render(result)))
            .map(
                columns ->
                    session.createDataFrame(scan.rows(result.schema().orElseThrow()), columns)));
  }

  /**
   * Checks the input and, if it passes, writes it to a directory of Parquet files. The directory
   * appears whole or not at all. It holds one file for each Spark task or, if the output is
   * partitioned by a field, one file for each partition.
   */
  @CheckReturnValue
  public Result convert(Input input, String directory) {
    return settings.toConverter().convert(input, directory);
  }
}
