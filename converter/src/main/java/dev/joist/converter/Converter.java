package dev.joist.converter;

import dev.joist.converter.layout.HiveLayout;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partition;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.Conversion;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.sink.FileSink;
import dev.joist.converter.sink.Sink;
import dev.joist.core.Facade;
import dev.joist.core.storage.Storages;
import dev.joist.core.storage.StreamOutput;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Validator;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks every record of an input and, if it passes, writes it to Parquet. The output appears whole
 * or not at all, and its bytes do not depend on the number of threads.
 *
 * <p>A converter is immutable, and safe to share between threads.
 */
public final class Converter extends Facade<ConverterSettings> {
  private static final String STREAM = "the stream";

  private final ConverterSettings settings;
  private final ConversionOptions options;

  private Converter(ConverterSettings settings) {
    super(settings);
    this.settings = settings;
    options = settings.options();
  }

  /** Returns a converter with the strict profile and Snappy, which replaces no file. */
  public static Converter strict() {
    return builder().build();
  }

  /** Starts from the settings of {@link #strict}. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Converts the input. If the verdict is not {@link Result#ok}, nothing is written; otherwise it
   * names the {@linkplain Result#outputs files}.
   *
   * @throws JoistException if the input cannot be read, or the output cannot be written
   */
  public Result convert(Input input, Path output) {
    return convert(input, output, storage -> storage.path(output));
  }

  /**
   * Like {@link #convert(Input, Path)}, for a name. With {@code joist-s3} on the class path, that
   * can start with {@code s3://}.
   */
  public Result convert(Input input, String output) {
    return convert(input, output, storage -> storage.path(output));
  }

  /**
   * Like {@link #convert(Input, Path)}, into a stream that is left open. The file waits in the
   * system's temporary directory, so that the stream gets nothing unless the input passes.
   */
  public Result convert(Input input, OutputStream output) {
    Feed feed = feed(input);
    return run(
        feed,
        STREAM,
        () ->
            settings.withRejects(
                FileSink.to(StreamOutput.held(output), options.mode(isPartitioned())),
                feed,
                Storages.HERE));
  }

  /** Returns the verdict that a conversion would, and writes nothing. */
  public Result validate(Input input) {
    Check check = options.check();
    return options.verdict(check, Scan.all(feed(input), check.scan(), check.threads()));
  }

  /**
   * Starts a Parquet file that takes one record at a time.
   *
   * @throws JoistException if the validator has no contract, or this converter has partitions, a
   *     primary key or rejects; or if the file cannot be written
   */
  public RecordWriter open(Path output) {
    return new RecordWriter(
        options, output, () -> FileSink.at(Storages.HERE.path(output), appending()));
  }

  /** Like {@link #open(Path)}, for a name such as {@link #convert(Input, String)} takes. */
  public RecordWriter open(String output) {
    return new RecordWriter(
        options, output, () -> FileSink.at(Storages.HERE.path(output), appending()));
  }

  /** Like {@link #open(Path)}, into a stream that is left open. */
  public RecordWriter open(OutputStream output) {
    return new RecordWriter(
        options, STREAM, () -> FileSink.to(StreamOutput.direct(output), appending()));
  }

  private Result convert(Input input, Object name, ConverterSettings.Place output) {
    Feed feed = feed(input);
    return run(
        feed,
        name,
        () -> settings.open(output.in(Storages.HERE), isPartitioned(), feed, Storages.HERE));
  }

  private Feed feed(Input input) {
    return options.feed(input, unwrap(input).storage());
  }

  private boolean isPartitioned() {
    return options.layout().isPartitioned();
  }

  /** A loader that commits a file without rows means it. */
  private FileSink.Mode appending() {
    return new FileSink.Mode(/* dataSet= */ false, options.overwrite(), /* mayEmpty= */ true);
  }

  private Result run(Feed feed, Object output, Sink.Opener opener) {
    try (Sink sink = opener.open()) {
      return Conversion.run(options, feed, sink);
    } catch (IOException e) {
      throw JoistException.cannot("write " + output, e);
    }
  }

  /**
   * Gathers the settings of a converter. A setting that cannot work throws {@link JoistException}.
   */
  public static final class Builder {
    private static final RejectLimit USUAL_LIMIT = new RejectLimit(BigDecimal.valueOf(5), true);

    private final List<Partition> partitions = new ArrayList<>();
    private final List<FieldPath> primaryKey = new ArrayList<>();
    private Validator validator = Validator.strict();
    private @Nullable Codec codec;
    private boolean overwrite;
    private @Nullable Reshaper recipe;
    private @Nullable FieldPath orderBy;
    private @Nullable String deleteWhen;
    private ConverterSettings.@Nullable Place rejects;
    private @Nullable RejectLimit rejectLimit;

    private Builder() {}

    /** Sets the rules, types and threads. */
    public Builder validator(Validator validator) {
      this.validator = validator;
      return this;
    }

    /** Sets the compression of the output: by default Snappy, or the codec that a table names. */
    public Builder compression(Codec codec) {
      this.codec = codec;
      return this;
    }

    /** Sets whether an existing output is replaced. It survives a failed run either way. */
    public Builder overwrite(boolean overwrite) {
      this.overwrite = overwrite;
      return this;
    }

    /**
     * Reshapes each record first, in a {@link RecordWriter} too. A second recipe runs after the
     * first.
     */
    public Builder recipe(Recipe recipe) {
      this.recipe = this.recipe == null ? unwrap(recipe) : this.recipe.then(unwrap(recipe));
      return this;
    }

    /**
     * Adds a level of directories to the output.
     *
     * @param by a top-level field, or {@code day(FIELD)}, {@code month(FIELD)} or {@code
     *     hour(FIELD)}
     */
    public Builder partitionBy(String by) {
      partitions.add(Partition.parse(by));
      return this;
    }

    /** Adds a field to the key of which just one record is kept: by default, the last. */
    public Builder primaryKey(FieldPath field) {
      primaryKey.add(Layout.checkSingle(field, "--primary-key"));
      return this;
    }

    /** Keeps the record of each key that has the greatest value here, and on a tie the later. */
    public Builder orderBy(FieldPath field) {
      orderBy = Layout.checkSingle(field, "--order-by");
      return this;
    }

    /**
     * Leaves out each key whose winning record makes an expression, as recipes write them, true.
     */
    public Builder deleteWhen(String expression) {
      deleteWhen = expression;
      return this;
    }

    /**
     * Sets aside each record that breaks a record rule or the contract, and judges the rest. The
     * file appears together with the output. More than 5% of all records still fail the run.
     */
    public Builder rejects(Path file) {
      rejects = storage -> storage.path(file);
      return this;
    }

    /** Like {@link #rejects(Path)}, for a name that may have a scheme. */
    public Builder rejects(String file) {
      rejects = storage -> storage.path(file);
      return this;
    }

    /** Sets how many records may be set aside. */
    public Builder maxRejects(long count) {
      if (count < 0) {
        throw new JoistException("--max-rejects cannot be negative");
      }
      rejectLimit = new RejectLimit(BigDecimal.valueOf(count), false);
      return this;
    }

    /** Like {@link #maxRejects}, as a share of all records, from 0 to 100. */
    public Builder maxRejectsPercent(double percent) {
      if (!(percent >= 0 && percent <= 100)) {
        throw new JoistException("--max-rejects takes a share from 0% to 100%");
      }
      rejectLimit = new RejectLimit(BigDecimal.valueOf(percent), true);
      return this;
    }

    /** Returns the converter. */
    public Converter build() {
      if (rejects == null && rejectLimit != null) {
        throw new JoistException("--max-rejects needs --rejects FILE");
      }
      Layout layout =
          new Layout(
              new HiveLayout(List.copyOf(partitions)),
              List.copyOf(primaryKey),
              orderBy,
              deleteWhen);
      RejectLimit limit = rejects != null && rejectLimit == null ? USUAL_LIMIT : rejectLimit;
      return new Converter(
          new ConverterSettings(
              new ConversionOptions(
                  validator,
                  layout,
                  limit,
                  recipe,
                  FileOptions.of(Objects.requireNonNullElse(codec, Codec.SNAPPY).ofParquet()),
                  overwrite,
                  ConversionOptions.Amendment.NONE),
              /* choseCodec= */ codec != null,
              rejects));
    }
  }
}
