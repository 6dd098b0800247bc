package dev.joist.converter;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.DataSetSettings;
import dev.joist.converter.pipeline.FileConversion;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.util.List;
import java.util.function.Function;

/**
 * An input with a name and its own settings. Several data sets can be run together for one {@link
 * Result}, and one can {@linkplain Converter.Builder#references refer} to another. A data set is
 * immutable.
 */
public final class DataSet {
  static {
    DataSetSettings.ACCESS.grant(dataSet -> dataSet.settings, DataSet::new);
  }

  private final DataSetSettings settings;

  private DataSet(DataSetSettings settings) {
    this.settings = settings;
  }

  /** Returns a data set. Its input may be read more than once, and so must not be a stream. */
  public static DataSet of(String name, Input input, Converter converter) {
    return new DataSet(
        new DataSetSettings(
            name,
            input,
            ConverterSettings.of(converter),
            /* output= */ null,
            /* table= */ null,
            /* countsInput= */ true));
  }

  /** Returns the name, which reports show with each finding. */
  public String name() {
    return settings.name();
  }

  /**
   * Returns a copy that {@link #convertAll} writes to this place, given as in {@link
   * Converter#convert(Input, String)}.
   */
  public DataSet withOutput(String output) {
    FileConversion.checkIsNamedForParquet(output);
    return new DataSet(settings.withOutput(output));
  }

  /**
   * Checks each data set, and writes nothing. One that cannot be read does not stop the others: see
   * {@link Result#failures}.
   */
  @CheckReturnValue
  public static Result validateAll(List<DataSet> dataSets) {
    return runAll(dataSets, each -> each.converter().toConverter().validate(each.input()));
  }

  /**
   * Like {@link #validateAll}, and writes each data set that passes to its output.
   *
   * @throws JoistException if a data set has no output
   */
  @CheckReturnValue
  public static Result convertAll(List<DataSet> dataSets) {
    for (DataSet each : dataSets) {
      if (each.settings.output() == null) {
        throw new JoistException("the data set " + each.name() + " has no output");
      }
    }
    return runAll(
        dataSets,
        each ->
            each.converter().toConverter().convert(each.input(), requireNonNull(each.output())));
  }

  private static Result runAll(List<DataSet> dataSets, Function<DataSetSettings, Result> run) {
    List<DataSetSettings> all = DataSetSettings.allOf(dataSets);
    all.forEach(DataSetSettings::checkOptions);
    return Result.ofDataSets(
        all.stream().map(each -> Result.Part.of(each.name(), () -> run.apply(each))).toList(),
        all.get(0).caller());
  }
}
