package dev.joist.iceberg;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.converter.Converter;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.iceberg.internal.load.Follow;
import dev.joist.iceberg.internal.load.Load;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds what is new in an input to an Apache Iceberg table, in one commit or not at all. The table
 * is made on first use, gains the columns of new fields, and remembers which files and batches it
 * has.
 *
 * <p>A loader is immutable, and safe to share between threads. Any number may write to one table at
 * once.
 */
public final class Loader {
  static {
    LoaderSettings.ACCESS.grant(loader -> loader.settings, Loader::new);
  }

  private final LoaderSettings settings;

  /** Hears how {@link #follow} is doing, on the thread that called it. */
  public interface Listener {
    /** A batch is committed. */
    void loaded(Result result);

    /** The input, the store or the catalog is out of reach, and will be tried again. */
    default void away(JoistException cause) {}

    /** A directory of the input has files, but none that is taken. This is said once. */
    default void waiting(String cause) {}
  }

  private Loader(LoaderSettings settings) {
    this.settings = settings;
    if (!settings.converter().options().layout().primaryKey().isEmpty()) {
      settings.converter().engine().checkCanUpsert();
    }
  }

  /** Starts a loader that has no table yet. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Loads the files that the table lacks, and every stream. If the verdict is not {@link
   * Result#ok}, the table stays as it was. {@link LoadSummary#of} says what was done.
   *
   * @throws JoistException if the input or the table is out of reach, or the settings contradict
   *     the table
   */
  @CheckReturnValue
  public Result load(Input input) {
    return Load.once(settings, input, null);
  }

  /** Like {@link #load(Input)}, but loads nothing if the table has a batch with this id. */
  @CheckReturnValue
  public Result load(Input input, String batchId) {
    return Load.once(settings, input, batchId);
  }

  /**
   * Loads again and again, each file once it has stayed the same for one pause. It goes on until a
   * batch fails, and returns that verdict.
   *
   * @throws java.util.concurrent.CancellationException once the thread is interrupted
   */
  @CheckReturnValue
  public Result follow(Input input, Duration pause, Listener listener) {
    return Follow.run(
        settings,
        input,
        pause,
        new Follow.Events(listener::loaded, listener::away, listener::waiting));
  }

  /** Gathers the settings of a loader. A setting that cannot work throws {@link JoistException}. */
  public static final class Builder {
    private final Map<String, String> properties = new HashMap<>();
    private Converter converter = Converter.strict();
    private @Nullable String catalog;
    private @Nullable String warehouse;
    private @Nullable String table;
    private boolean dryRun;
    private boolean noRecipe;

    private Builder() {}

    /**
     * Sets the rules, recipe, compression, partitions and key. Its rejects are a directory here.
     */
    public Builder converter(Converter converter) {
      this.converter = converter;
      return this;
    }

    /** Sets the directory of the tables, which also holds the catalog unless another is named. */
    public Builder warehouse(Path directory) {
      return warehouse(directory.toString());
    }

    /**
     * Like {@link #warehouse(Path)}, for a location with a scheme, or the name that a REST catalog
     * knows.
     */
    public Builder warehouse(String location) {
      warehouse = location;
      return this;
    }

    /** Names a REST catalog, or a JDBC one. */
    public Builder catalog(String uri) {
      catalog = uri;
      return this;
    }

    /**
     * Sets one of Iceberg's properties of the catalog, such as {@code token} or {@code
     * jdbc.password}.
     */
    public Builder catalogProperty(String key, String value) {
      properties.put(key, value);
      return this;
    }

    /** Names the table, as in {@code shop.orders}. Without a namespace it is in {@code default}. */
    public Builder table(String name) {
      table = name;
      return this;
    }

    /** Sets whether a load only gives its verdict, new columns and counts, and changes nothing. */
    public Builder dryRun(boolean dryRun) {
      this.dryRun = dryRun;
      return this;
    }

    /** Consents to load without a recipe into a table that was loaded with one. */
    public Builder noRecipe(boolean noRecipe) {
      this.noRecipe = noRecipe;
      return this;
    }

    /** Returns the loader. */
    public Loader build() {
      if (table == null) {
        throw new JoistException("name the table with " + Option.TABLE.taking("NAME"));
      }
      return new Loader(
          new LoaderSettings(
              ConverterSettings.of(converter),
              new Address(catalog, Map.copyOf(properties), warehouse, table),
              dryRun,
              noRecipe));
    }
  }
}
