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
import dev.joist.spark.internal.ScanJob;
import dev.joist.spark.internal.SparkEngine;
import dev.joist.validator.Validator;
import java.util.Optional;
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
  private final SparkEngine engine;
  private final ConverterSettings settings;

  /**
   * The verdict on an input, and its rows.
   *
   * @param rows empty if the input did not pass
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

  /** Creates a runner. The validator's threads and progress listener are not used. */
  public SparkJoist(SparkSession session, Validator validator) {
    this(session, Converter.builder().validator(validator).build());
  }

  /** Creates a runner with a converter's keys, partitions, rejects and compression too. */
  public SparkJoist(SparkSession session, Converter converter) {
    this.session = session;
    engine = new SparkEngine(() -> session);
    settings = ConverterSettings.of(converter).on(engine);
  }

  /** Returns a loader whose rows the executors read and write. It appends, and refuses a key. */
  @CheckReturnValue
  public static Loader loader(SparkSession session, Loader loader) {
    return LoaderSettings.of(loader).loaderOn(new SparkEngine(() -> session));
  }

  /** Reads all the input and judges it. */
  @CheckReturnValue
  public Result validate(Input input) {
    return settings.toConverter().validate(input);
  }

  /** Judges the input now. If it passes, the rows read it again whenever they are used. */
  @CheckReturnValue
  public Checked read(Input input) {
    ScanJob scan = engine.scan(settings.options(), settings.feed(input));
    Result result = scan.result();
    return new Checked(
        result,
        result
            .schema()
            .map(schema -> StructType.fromDDL(SchemaFormat.SPARK.render(result)))
            .map(columns -> session.createDataFrame(scan.rows(), columns)));
  }

  /**
   * Judges the input and, if it passes, writes it to a directory that appears whole or not at all.
   * That gets one Parquet file for each task, or for each partition.
   */
  @CheckReturnValue
  public Result convert(Input input, String directory) {
    return settings.toConverter().convert(input, directory);
  }
}
