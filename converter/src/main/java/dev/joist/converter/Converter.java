package dev.joist.converter;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.converter.expectation.BrokenReference;
import dev.joist.converter.expectation.Expectation;
import dev.joist.converter.expectation.Expectations;
import dev.joist.converter.expectation.NotUnique;
import dev.joist.converter.expectation.RowCount;
import dev.joist.converter.expectation.Stale;
import dev.joist.converter.key.Key;
import dev.joist.converter.key.Order;
import dev.joist.converter.layout.HiveLayout;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partition;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.DataSetSettings;
import dev.joist.converter.pipeline.FileConversion;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.converter.pipeline.PartFiles;
import dev.joist.converter.pipeline.SplitSettings;
import dev.joist.converter.sink.FileSink;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.Storages;
import dev.joist.core.storage.StreamOutput;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.recipe.Recipe;
import dev.joist.recipe.assertion.Assertion;
import dev.joist.shaded.org.apache.commons.io.function.IOBiFunction;
import dev.joist.validator.Validator;
import dev.joist.validator.check.ValidatorSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks every record of a JSON input, and writes the input to Parquet if the whole input passes.
 * The output appears whole or not at all, and its bytes do not depend on the number of threads.
 *
 * <p>A converter is immutable, and safe to share between threads.
 */
public final class Converter {
  private static final String STREAM = "the stream";

  static {
    ConverterSettings.ACCESS.grant(converter -> converter.settings, Converter::new);
  }

  private final ConverterSettings settings;

  private Converter(ConverterSettings settings) {
    this.settings = settings;
  }

  /**
   * Returns a converter that applies the strict validation rules, compresses with Snappy, and never
   * replaces an existing file.
   */
  public static Converter strict() {
    return builder().build();
  }

  /** Returns a builder that starts with the settings of {@link #strict}. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Converts the input to Parquet. If the result is not {@link Result#ok}, nothing is written.
   * Otherwise the result lists the {@linkplain Result#outputs files} that were written.
   *
   * @throws JoistException if the input cannot be read, or the output cannot be written
   */
  @CheckReturnValue
  public Result convert(Input input, Path output) {
    return convert(
        input,
        output.toString(),
        (storage, name) ->
            storage.path(
                name.equals(output.toString()) ? output : output.getFileSystem().getPath(name)));
  }

  /**
   * Like {@link #convert(Input, Path)}, with the output given as a string. With {@code joist-s3} on
   * the class path, the string can start with {@code s3://}.
   */
  @CheckReturnValue
  public Result convert(Input input, String output) {
    return convert(input, output, Storage::path);
  }

  /**
   * Like {@link #convert(Input, Path)}, into a stream that is left open. The file is first written
   * to the system's temporary directory, so that the stream gets nothing unless the input passes.
   */
  @CheckReturnValue
  public Result convert(Input input, OutputStream output) {
    settings.engine().checkCanWriteToStream();
    if (settings.splits()) {
      SplitSettings.checkHasPlaceholder("the output", "out/{}.parquet");
    }
    try {
      return FileConversion.toStream(settings, settings.feed(input), output);
    } catch (IOException e) {
      throw JoistException.cannot("write " + STREAM, e);
    }
  }

  /** Checks the input as a conversion would, and returns the result without writing anything. */
  @CheckReturnValue
  public Result validate(Input input) {
    try {
      return settings.splits()
          ? PartFiles.validate(settings, settings.feed(input))
          : settings
              .engine()
              .validate(settings.options().started(), settings.feed(input), /* table= */ null)
              .result();
    } catch (IOException e) {
      throw JoistException.cannot("check the input", e);
    }
  }

  /**
   * Starts a Parquet file that takes one record at a time.
   *
   * @throws JoistException if this converter's validator has no contract (a JSON Schema), if this
   *     converter has partitions, a primary key, a file of rejects or a rule such as {@link
   *     Builder#unique}, or if the file cannot be written
   */
  public RecordWriter open(Path output) {
    return new RecordWriter(
        settings, output, () -> FileSink.at(Storages.HERE.path(output), oneFile()));
  }

  /**
   * Like {@link #open(Path)}, with the output given as a string, as in {@link #convert(Input,
   * String)}.
   */
  public RecordWriter open(String output) {
    return new RecordWriter(
        settings, output, () -> FileSink.at(Storages.HERE.path(output), oneFile()));
  }

  /** Like {@link #open(Path)}, into a stream that is left open. */
  public RecordWriter open(OutputStream output) {
    return new RecordWriter(
        settings, STREAM, () -> FileSink.to(StreamOutput.direct(output), oneFile()));
  }

  private Result convert(
      Input input, String name, IOBiFunction<Storage, String, StoragePath> output) {
    try {
      Storage storage = settings.engine().storage();
      if (settings.splits()) {
        SplitSettings.checkHasPlaceholder(name, "out/{}.parquet");
        return PartFiles.convert(
            settings, settings.feed(input), part -> output.apply(storage, part.in(name)));
      }
      return FileConversion.toPath(settings, settings.feed(input), output.apply(storage, name));
    } catch (IOException e) {
      throw JoistException.cannot("write " + name, e);
    }
  }

  private FileSink.Mode oneFile() {
    return new FileSink.Mode(/* isDirectory= */ false, settings.overwrite());
  }

  /**
   * Gathers the settings of a converter. A setting that cannot work throws {@link JoistException}.
   */
  public static final class Builder {
    private static final RejectLimit DEFAULT_REJECT_LIMIT =
        new RejectLimit(BigDecimal.valueOf(5), true);

    private final List<Partition> partitions = new ArrayList<>();
    private final List<FieldPath> primaryKey = new ArrayList<>();
    private final List<FieldPath> parentKey = new ArrayList<>();
    private final List<Order> order = new ArrayList<>();
    private final List<Recipe> recipes = new ArrayList<>();
    private final List<Expectation> expectations = new ArrayList<>();
    private final List<String> assertions = new ArrayList<>();
    private Validator validator = Validator.strict();
    private @Nullable Codec codec;
    private @Nullable SplitSettings split;
    private boolean overwrite;

    private @Nullable String deleteWhen;
    private ConverterSettings.@Nullable PathName rejects;
    private @Nullable RejectLimit rejectLimit;

    private Builder() {}

    /**
     * Sets the validator, which supplies the rules, the declared types and the number of threads.
     */
    public Builder validator(Validator validator) {
      this.validator = validator;
      return this;
    }

    /**
     * Sets the compression of the output. The default is Snappy. For an Iceberg table, the default
     * is the codec in the table's properties.
     */
    public Builder compression(Codec codec) {
      this.codec = codec;
      return this;
    }

    /**
     * Sets whether an existing output is replaced. A failed run always leaves the existing output
     * as it was.
     */
    public Builder overwrite(boolean overwrite) {
      this.overwrite = overwrite;
      return this;
    }

    /**
     * Adds a recipe: a script that transforms each record before the record is checked and written.
     * Recipes run in the order in which they are added, and apply to a {@link RecordWriter} too.
     */
    public Builder recipe(Recipe recipe) {
      recipes.add(recipe);
      return this;
    }

    /**
     * Makes the rows of each value of a field a data set of their own, with its own types and
     * findings. The result has them as its {@linkplain Result#parts parts}. The name of the output,
     * or of the table, must have <code>{}</code>. That stands for the part's name: the value in
     * lower case, with an underscore for all but letters and digits. Nothing is written unless all
     * parts pass.
     */
    public Builder splitBy(FieldPath field) {
      split =
          new SplitSettings(
              Layout.checkSingle(field, Option.SPLIT_BY), /* validators= */ null, /* only= */ null);
      return this;
    }

    /**
     * Like {@link #splitBy(FieldPath)}, with a validator for each part, and so perhaps a contract.
     * {@code validators} gets the part's name, on any thread.
     */
    public Builder splitBy(FieldPath field, Function<String, Validator> validators) {
      split =
          new SplitSettings(
              Layout.checkSingle(field, Option.SPLIT_BY), validators, /* only= */ null);
      return this;
    }

    /**
     * Adds a level of Hive-style partition directories to the output.
     *
     * @param by a top-level field, or {@code day(FIELD)}, {@code month(FIELD)} or {@code
     *     hour(FIELD)}
     */
    public Builder partitionBy(String by) {
      partitions.add(Partition.parse(by));
      return this;
    }

    /**
     * Adds a field to the primary key. Of the records that share a key, only one is written: by
     * default, the last.
     */
    public Builder primaryKey(FieldPath field) {
      primaryKey.add(Layout.checkSingle(field, Option.PRIMARY_KEY));
      return this;
    }

    /**
     * Adds a field to the parent key, which takes the place of a primary key for child rows. All
     * the rows that a recipe makes of one record replace all earlier rows with that key, even if it
     * makes none.
     */
    public Builder parentKey(FieldPath field) {
      parentKey.add(Layout.checkSingle(field, Option.PARENT_KEY));
      return this;
    }

    /**
     * Adds a field that decides between records with the same key: the one with the greatest value
     * is kept. Later fields break ties, and on a full tie the later record is kept.
     */
    public Builder orderBy(FieldPath field) {
      order.add(new Order(Layout.checkSingle(field, Option.ORDER_BY), /* isDescending= */ false));
      return this;
    }

    /**
     * Like {@link #orderBy}, but the record with the least value is kept. With any such field, the
     * earlier record is kept on a full tie.
     */
    public Builder orderByDescending(FieldPath field) {
      order.add(new Order(Layout.checkSingle(field, Option.ORDER_BY), /* isDescending= */ true));
      return this;
    }

    /**
     * Sets a condition, in the expression language of recipes, that marks a record as a deletion.
     * If the record that would be kept for a primary key meets the condition, no row is written for
     * that key.
     */
    public Builder deleteWhen(String expression) {
      deleteWhen = expression;
      return this;
    }

    /**
     * Requires that no two rows have the same values in these fields. Rows with a null there are
     * not compared. A load also compares them with the rows of its table. Each call adds a rule of
     * its own.
     *
     * <p>With a {@linkplain #primaryKey primary key}, only the rows that are kept are compared,
     * unless these fields include the whole key.
     */
    public Builder unique(FieldPath field, FieldPath... more) {
      expectations.add(new NotUnique(Stream.concat(Stream.of(field), Stream.of(more)).toList()));
      return this;
    }

    /**
     * Requires that each value of a field, other than null, is a value of a field of another data
     * set. Either field may lie in lists, as {@code items[].sku} does. The other data set is read
     * with its own recipes, and a load also looks in its table.
     */
    public Builder references(FieldPath field, DataSet other, FieldPath otherField) {
      expectations.add(new BrokenReference(field, DataSetSettings.of(other), otherField));
      return this;
    }

    /**
     * Requires that a condition, in the expression language of recipes, is false for no row. With
     * {@link #rejects}, the record of such a row is set aside.
     */
    public Builder assertion(String condition) {
      Assertion.checkSyntax(condition);
      assertions.add(condition);
      return this;
    }

    /** Requires at least this many rows. */
    public Builder minRows(long rows) {
      expectations.add(new RowCount(rows));
      return this;
    }

    /** Requires that the newest time in a field is at most this long before the run starts. */
    public Builder maxAge(FieldPath field, Duration age) {
      expectations.add(new Stale(field, age));
      return this;
    }

    /**
     * Writes invalid records to this file of rejects, and checks the remaining records as usual. A
     * record is rejected if it breaks a per-record validation rule, or does not match the
     * validator's contract (a JSON Schema). The file of rejects is committed together with the
     * output. By default, the run still fails if more than 5% of all records are rejected.
     */
    public Builder rejects(Path file) {
      rejects = storage -> storage.path(file);
      return this;
    }

    /**
     * Like {@link #rejects(Path)}, with the file given as a string that may start with a scheme
     * such as {@code s3://}.
     */
    public Builder rejects(String file) {
      rejects = storage -> storage.path(file);
      return this;
    }

    /** Sets how many records may be rejected before the run fails. */
    public Builder maxRejects(long count) {
      if (count < 0) {
        throw new JoistException(Option.MAX_REJECTS + " cannot be negative");
      }
      rejectLimit = new RejectLimit(BigDecimal.valueOf(count), false);
      return this;
    }

    /** Like {@link #maxRejects}, as a share of all records, from 0 to 100. */
    public Builder maxRejectsPercent(double percent) {
      if (!(percent >= 0 && percent <= 100)) {
        throw new JoistException(Option.MAX_REJECTS_PERCENT + " takes a share from 0% to 100%");
      }
      rejectLimit = new RejectLimit(BigDecimal.valueOf(percent), true);
      return this;
    }

    /** Returns the converter. */
    public Converter build() {
      if (rejects == null && rejectLimit != null) {
        throw new JoistException(Option.MAX_REJECTS + " needs " + Option.REJECTS.taking("FILE"));
      }
      if (!primaryKey.isEmpty() && !parentKey.isEmpty()) {
        throw new JoistException(
            Option.PARENT_KEY + " takes the place of " + Option.PRIMARY_KEY + "; give one of them");
      }
      Key key =
          parentKey.isEmpty()
              ? new Key(primaryKey, Key.Scope.PRIMARY)
              : new Key(parentKey, Key.Scope.PARENT);
      Layout layout =
          new Layout(new HiveLayout(List.copyOf(partitions)), key, List.copyOf(order), deleteWhen);
      RejectLimit limit =
          rejects != null && rejectLimit == null ? DEFAULT_REJECT_LIMIT : rejectLimit;
      FileOptions files =
          FileOptions.of(Objects.requireNonNullElse(codec, Codec.SNAPPY).ofParquet());
      ConversionOptions options =
          new ConversionOptions(
              ValidatorSettings.of(validator),
              layout,
              new Expectations(expectations, assertions, Instant.EPOCH),
              limit,
              files,
              /* table= */ null);
      return new Converter(
          new ConverterSettings(
              options,
              /* choseCodec= */ codec != null,
              overwrite,
              List.copyOf(recipes),
              rejects,
              split,
              LocalEngine.HERE));
    }
  }
}
