package dev.joist.iceberg;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.converter.Converter;
import dev.joist.converter.DataSet;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.DataSetSettings;
import dev.joist.converter.pipeline.SplitSettings;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.iceberg.internal.load.DataSetLoads;
import dev.joist.iceberg.internal.load.Follow;
import dev.joist.iceberg.internal.load.Load;
import dev.joist.iceberg.internal.schema.RequestedProperties;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Adds what is new in an input to an Apache Iceberg table, in one commit or not at all. The table
 * is created by the first load, gains a column for each new field, and remembers which files and
 * batch ids it has loaded. A batch is the input of one load. A caller may give a batch an id, so
 * that the batch is never loaded twice.
 *
 * <p>A loader is immutable, and safe to share between threads. Any number of loaders may write to
 * one table at once.
 */
public final class Loader {
  static {
    LoaderSettings.ACCESS.grant(loader -> loader.settings, Loader::new);
  }

  private final LoaderSettings settings;

  /** Receives the progress of {@link #follow}, on the thread that called {@code follow}. */
  public interface Listener {
    /**
     * Called after each batch is committed. Under {@link Builder#keepGoing}, also called after a
     * batch whose files were all left out.
     */
    void loaded(Result result);

    /**
     * Called when the input, the storage or the catalog cannot be reached. The load is retried
     * after the pause that was given to {@link Loader#follow}.
     */
    default void away(JoistException cause) {}

    /**
     * Called when an input directory has files, but none has a JSON file name or matches an include
     * pattern. Called once for each such directory.
     */
    default void waiting(String cause) {}
  }

  private Loader(LoaderSettings settings) {
    this.settings = settings;
    if (settings.converter().options().layout().hasKey()) {
      settings.converter().engine().checkCanUpsert();
    }
  }

  /** Returns a new builder. A table must be named before {@link Builder#build} is called. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Loads the files that the table has not loaded yet, and every stream. If the result is not
   * {@link Result#ok}, the table stays as it was, unless the loader {@linkplain Builder#keepGoing
   * keeps going}. {@link LoadSummary#of} says what was done.
   *
   * @throws JoistException if the input or the table is out of reach, or the settings contradict
   *     the table
   */
  @CheckReturnValue
  public Result load(Input input) {
    return Load.once(settings, input, null);
  }

  /**
   * Like {@link #load(Input)}, but loads nothing if the table has already loaded a batch with this
   * id.
   */
  @CheckReturnValue
  public Result load(Input input, String batchId) {
    return Load.once(settings, input, batchId);
  }

  /**
   * Polls the input, and loads each file once it has stayed unchanged for one {@code pause}. Runs
   * until a batch fails validation, and returns that batch's result. A loader that {@linkplain
   * Builder#keepGoing keeps going} never returns.
   *
   * @throws java.util.concurrent.CancellationException once the thread is interrupted
   */
  @CheckReturnValue
  public Result follow(Input input, Duration pause, Listener listener) {
    return Follow.run(settings, input, pause, eventsFor(listener));
  }

  /**
   * Returns a data set with this loader's converter and table, for {@link #loadAll} and for the
   * references of other data sets.
   */
  public DataSet dataSet(String name, Input input) {
    DataSet plain = DataSet.of(name, input, settings.converter().toConverter());
    return DataSetSettings.ACCESS.create(
        DataSetSettings.of(plain).withTable(new DataSetLoads.Table(settings)));
  }

  /**
   * Loads each data set that {@link #dataSet} made, after those that it refers to. Each has its own
   * commit, and one that fails does not stop the others. The {@linkplain Result#parts parts} of the
   * result have the summaries.
   */
  @CheckReturnValue
  public static Result loadAll(List<DataSet> dataSets) {
    return new DataSetLoads(DataSetSettings.allOf(dataSets)).once();
  }

  /**
   * Like {@link #follow} for several data sets, which are polled in turn. Each result has one
   * {@linkplain Result#parts part}: the data set that the batch is of.
   */
  @CheckReturnValue
  public static Result followAll(List<DataSet> dataSets, Duration pause, Listener listener) {
    return new DataSetLoads(DataSetSettings.allOf(dataSets)).follow(pause, eventsFor(listener));
  }

  private static Follow.Events eventsFor(Listener listener) {
    return new Follow.Events(listener::loaded, listener::away, listener::waiting);
  }

  /** Returns the table that this loader loads, to read it or to compact it. */
  public IcebergTable table() {
    return new IcebergTable(settings, OptionalLong.empty(), Long.MAX_VALUE);
  }

  /** Gathers the settings of a loader. A setting that cannot work throws {@link JoistException}. */
  public static final class Builder {
    private final Map<String, String> properties = new HashMap<>();
    private final Map<String, String> tableProperties = new HashMap<>();
    private Converter converter = Converter.strict();
    private @Nullable String catalog;
    private @Nullable String warehouse;
    private @Nullable String table;
    private boolean dryRun;
    private boolean noRecipe;
    private boolean replace;
    private boolean keepGoing;

    private Builder() {}

    /**
     * Sets the converter whose settings a load uses: validation rules, recipe (the steps that
     * reshape each record), compression, partitions and primary key. For a load, the converter's
     * path for rejected records names a directory, not a file.
     */
    public Builder converter(Converter converter) {
      this.converter = converter;
      return this;
    }

    /**
     * Sets the directory that holds the tables. This directory also holds an embedded SQLite
     * catalog, unless {@link #catalog} names another catalog.
     */
    public Builder warehouse(Path directory) {
      return warehouse(directory.toString());
    }

    /**
     * Like {@link #warehouse(Path)}, but takes a URI such as {@code s3://bucket/lake}, or the name
     * of a warehouse in a REST catalog.
     */
    public Builder warehouse(String location) {
      warehouse = location;
      return this;
    }

    /**
     * Sets the URI of a REST catalog ({@code https://...}) or a JDBC catalog ({@code jdbc:...}).
     */
    public Builder catalog(String uri) {
      catalog = uri;
      return this;
    }

    /** Sets an Iceberg catalog property, such as {@code token} or {@code jdbc.password}. */
    public Builder catalogProperty(String key, String value) {
      properties.put(key, value);
      return this;
    }

    /**
     * Names the table, as in {@code shop.orders}. A name without a namespace gets the namespace
     * {@code default}.
     */
    public Builder table(String name) {
      table = name;
      return this;
    }

    /**
     * Sets a property of the table, such as {@code joist.compact} or {@code
     * write.target-file-size-bytes}, with the next load or compaction. It already holds for that
     * run. An empty value removes the property, unless the property must be a number or a boolean.
     */
    public Builder tableProperty(String key, String value) {
      tableProperties.put(key, value);
      return this;
    }

    /**
     * Sets whether a load changes nothing, and only reports its validation findings, new columns
     * and counts.
     */
    public Builder dryRun(boolean dryRun) {
      this.dryRun = dryRun;
      return this;
    }

    /**
     * Sets whether a load without a recipe (the steps that reshape each record) may write to a
     * table that was loaded with a recipe. By default such a load is refused, since it would store
     * the fields that the recipe drops.
     */
    public Builder noRecipe(boolean noRecipe) {
      this.noRecipe = noRecipe;
      return this;
    }

    /**
     * Sets whether the input's rows replace all rows of the table, in one commit. A rerun with the
     * same files is nothing new, and so is an input with no file.
     */
    public Builder replace(boolean replace) {
      this.replace = replace;
      return this;
    }

    /**
     * Sets whether a load leaves out each file in which an error lies, and commits the rest. The
     * result is then not {@link Result#ok}, and {@link LoadSummary#filesLeftOut} names those files.
     * {@link Loader#follow} goes on, and tries such a file again when it changes. A table with a
     * key needs an order field, since the file may come late.
     */
    public Builder keepGoing(boolean keepGoing) {
      this.keepGoing = keepGoing;
      return this;
    }

    /** Returns the loader. */
    public Loader build() {
      if (table == null) {
        throw new JoistException("name the table with " + Option.TABLE.taking("NAME"));
      }
      if (ConverterSettings.of(converter).splits()) {
        SplitSettings.checkHasPlaceholder(table, "shop.on_{}");
        if (replace) {
          throw new JoistException(
              Option.REPLACE
                  + " cannot go with "
                  + Option.SPLIT_BY
                  + ", since a table whose value is gone would keep its rows");
        }
      }
      if (keepGoing && replace) {
        throw new JoistException(
            Option.REPLACE
                + " cannot go with "
                + Option.KEEP_GOING
                + ", since the table would lose the rows of the files that are left out");
      }
      return new Loader(
          new LoaderSettings(
              ConverterSettings.of(converter),
              new Address(catalog, Map.copyOf(properties), warehouse, table),
              dryRun,
              noRecipe,
              replace,
              keepGoing,
              new RequestedProperties(tableProperties)));
    }
  }
}
