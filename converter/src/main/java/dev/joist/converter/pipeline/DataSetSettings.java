package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.joist.converter.DataSet;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.expectation.Referenced;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.core.Accessor;
import dev.joist.core.source.Selection;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Feed;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link DataSet}, for use by Joist's other packages and modules.
 *
 * @param output where a conversion writes; null if the data set names no such place
 * @param table the table that a load keeps current; null if the data set names none
 * @param countsInput whether values that only the input has count as the data set's. They do not
 *     once its load was refused
 */
public record DataSetSettings(
    String name,
    Input input,
    ConverterSettings converter,
    @Nullable String output,
    @Nullable Table table,
    boolean countsInput)
    implements Referenced {
  public static final Accessor<DataSet, DataSetSettings> ACCESS = new Accessor<>();

  /** A data set's table, which another module knows how to open. */
  public interface Table {
    <T> T read(Storage storage, IOFunction<StoredTable, T> reader) throws IOException;
  }

  public DataSetSettings {
    if (name.isBlank()) {
      throw new JoistException("a data set needs a name");
    }
  }

  public static DataSetSettings of(DataSet dataSet) {
    return ACCESS.settingsOf(dataSet);
  }

  /** Returns the settings of several data sets that are run together. */
  public static List<DataSetSettings> allOf(List<DataSet> dataSets) {
    Set<String> names = new HashSet<>();
    for (DataSet dataSet : dataSets) {
      if (!names.add(dataSet.name())) {
        throw new JoistException("two data sets have the name " + dataSet.name());
      }
    }
    if (names.isEmpty()) {
      throw new JoistException("there is no data set to run");
    }
    return dataSets.stream().map(DataSetSettings::of).toList();
  }

  /**
   * Throws if the options contradict each other, so that a run can fail before it reads any data
   * set.
   */
  public void checkOptions() {
    try {
      Check unused = converter.options().check();
    } catch (JoistException e) {
      throw new JoistException(name + ": " + e.template(), e);
    }
  }

  public Caller caller() {
    return converter.options().validator().caller();
  }

  public DataSetSettings on(Engine engine) {
    return new DataSetSettings(name, input, converter.on(engine), output, table, countsInput);
  }

  public DataSetSettings withOutput(String other) {
    return new DataSetSettings(name, input, converter, other, table, countsInput);
  }

  public DataSetSettings withTable(Table other) {
    return new DataSetSettings(name, input, converter, output, other, countsInput);
  }

  public DataSetSettings withoutInput() {
    return new DataSetSettings(name, input, converter, output, table, /* countsInput= */ false);
  }

  @Override
  public Optional<ScannedRows> scanInput(FieldPath field, boolean mayBeEmpty) throws IOException {
    if (!countsInput) {
      return Optional.empty();
    }
    try {
      Feed feed =
          converter.feed(
              input,
              mayBeEmpty && table != null ? Selection.Expected.LATER : Selection.Expected.SOME);
      return Optional.of(
          converter
              .engine()
              .gather(converter.options().started(), feed, Wanted.values(List.of(field), null)));
    } catch (JoistException e) {
      throw unreadable(e);
    }
  }

  @Override
  public <T> Optional<T> readTable(IOFunction<StoredTable, T> reader) throws IOException {
    try {
      return table == null
          ? Optional.empty()
          : Optional.of(table.read(converter.engine().storage(), reader));
    } catch (JoistException e) {
      throw unreadable(e);
    }
  }

  /** Keeps the failure's own cause, which says whether a retry may help. */
  private JoistException unreadable(JoistException failure) {
    return new JoistException(
        "cannot check the references to " + name + ": " + failure.template(),
        requireNonNullElse(failure.getCause(), failure));
  }
}
