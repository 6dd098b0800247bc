package dev.joist.converter;

import dev.joist.converter.internal.job.Conversion;
import dev.joist.converter.internal.job.Settings;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Checks every record of an input and, if it passes, writes it to Parquet. The output appears whole
 * or not at all, and its bytes do not depend on the number of threads.
 *
 * <p>A converter is immutable, and safe to share between threads.
 */
public final class Converter {
  private final Settings settings;

  private Converter(Settings settings) {
    this.settings = settings;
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
   * Converts the input, and returns the verdict that the validator would. If that is not {@link
   * Result#ok}, nothing is written.
   *
   * @throws JoistException if the input cannot be read, or the output cannot be written
   */
  public Result convert(Input input, Path output) {
    settings.rejects().ifPresent(input::checkNotRead);
    return Conversion.run(settings, input.resolve(), output);
  }

  /**
   * Starts a Parquet file that takes one record at a time.
   *
   * @throws JoistException if the validator has no contract, or has partitions, a primary key or
   *     rejects; or if the file cannot be written
   */
  public RecordWriter open(Path output) {
    return new RecordWriter(settings, output);
  }

  /** Gathers the settings of a converter. */
  public static final class Builder {
    private Validator validator = Validator.strict();
    private Codec codec = Codec.SNAPPY;
    private boolean overwrite;
    private Optional<Path> rejects = Optional.empty();

    private Builder() {}

    /** Sets the rules, types and threads. */
    public Builder validator(Validator validator) {
      this.validator = validator;
      return this;
    }

    /** Sets the compression of the output. */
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
     * Names the file for the records that the validator {@linkplain
     * Validator.Builder#setAsideAtMost sets aside}. It appears together with the output.
     */
    public Builder rejects(Path file) {
      rejects = Optional.of(file);
      return this;
    }

    /** Returns the converter. */
    public Converter build() {
      if (validator.check().scan().screening().setAside() != rejects.isPresent()) {
        throw new JoistException(
            "a validator that sets records aside and a file for the rejects need each other");
      }
      Settings settings = Settings.of(validator.check(), codec).withRejects(rejects);
      return new Converter(overwrite ? settings.withOverwrite() : settings);
    }
  }
}
