package dev.joist.cli.internal.options;

import dev.joist.iceberg.Loader;
import dev.joist.inference.JoistException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The options that say which Iceberg table a command uses, and how {@code joist load} loads it. */
public final class TableOptions {
  private static final String FROM_ENVIRONMENT = "env:";

  private TableOptions() {}

  /** Returns the options that name a table, plus a command's own options. */
  public static Set<Flag> and(Flag... more) {
    Set<Flag> flags =
        EnumSet.of(
            Flag.WAREHOUSE,
            Flag.TABLE,
            Flag.CATALOG,
            Flag.CATALOG_PROPERTY,
            Flag.CONFIG,
            Flag.DATASET);
    flags.addAll(List.of(more));
    return flags;
  }

  /**
   * Returns a loader builder set up from the options. The caller must still give the builder a
   * {@code Converter}.
   */
  public static Loader.Builder loader(Arguments arguments) {
    Loader.Builder loader =
        Loader.builder()
            .dryRun(arguments.has(Flag.DRY_RUN))
            .noRecipe(arguments.has(Flag.NO_RECIPE))
            .replace(arguments.has(Flag.REPLACE))
            .keepGoing(keepsGoing(arguments));
    arguments.read(Flag.TABLE, loader::table);
    arguments.read(Flag.CATALOG, loader::catalog);
    arguments.read(Flag.CATALOG_PROPERTY, pair -> addProperty(loader, pair));
    arguments.read(Flag.TABLE_PROPERTY, pair -> addTableProperty(loader, pair));
    // For a REST catalog, the warehouse is a name and must not be resolved as a path.
    boolean isName =
        arguments.one(Flag.CATALOG).filter(uri -> uri.text().startsWith("http")).isPresent();
    arguments
        .one(Flag.WAREHOUSE)
        .ifPresent(
            warehouse ->
                loader.warehouse(
                    isName || warehouse.text().isEmpty() ? warehouse.text() : warehouse.address()));
    return loader;
  }

  /**
   * Returns how long {@code --follow} waits between loads, one minute by default. Returns empty
   * without {@code --follow}.
   */
  public static Optional<Duration> pause(Arguments arguments) {
    if (!arguments.has(Flag.FOLLOW)) {
      if (arguments.isTyped(Flag.EVERY)) {
        throw new JoistException("--every needs --follow");
      }
      return Optional.empty();
    }
    if (arguments.has(Flag.BATCH_ID)) {
      throw new JoistException("--batch-id names one batch, and --follow loads many");
    }
    return Optional.of(
        arguments
            .one(Flag.EVERY)
            .map(every -> every.read(text -> Durations.parse(Flag.EVERY, text)))
            .orElse(Duration.ofMinutes(1)));
  }

  /** Returns the value of {@code --max-wait}, if it is given. */
  public static Optional<Duration> maxWait(Arguments arguments) {
    return arguments
        .one(Flag.MAX_WAIT)
        .map(most -> most.read(text -> Durations.parse(Flag.MAX_WAIT, text)));
  }

  /** A load that must be whole overrules the config file's {@code keep-going}. */
  private static boolean keepsGoing(Arguments arguments) {
    return arguments.isTyped(Flag.KEEP_GOING)
        || (arguments.has(Flag.KEEP_GOING)
            && !arguments.has(Flag.REPLACE)
            && !arguments.has(Flag.BATCH_ID));
  }

  /**
   * Adds a catalog property given as {@code KEY=VALUE} or {@code KEY=env:NAME}. No error message
   * shows the value, which may be a secret.
   */
  private static Loader.Builder addProperty(Loader.Builder loader, String pair) {
    String[] keyAndValue = pair.split("=", 2);
    if (keyAndValue.length < 2 || keyAndValue[0].isEmpty()) {
      throw new JoistException("--catalog-property takes KEY=VALUE, or KEY=env:NAME");
    }
    String value =
        keyAndValue[1].startsWith(FROM_ENVIRONMENT)
            ? System.getenv(keyAndValue[1].substring(FROM_ENVIRONMENT.length()))
            : keyAndValue[1];
    if (value == null) {
      throw new JoistException("--catalog-property " + pair + " names a variable that is not set");
    }
    return loader.catalogProperty(keyAndValue[0], value);
  }

  private static Loader.Builder addTableProperty(Loader.Builder loader, String pair) {
    String[] keyAndValue = pair.split("=", 2);
    if (keyAndValue.length < 2) {
      throw new JoistException("--table-property takes KEY=VALUE, such as joist.compact=false");
    }
    return loader.tableProperty(keyAndValue[0], keyAndValue[1]);
  }
}
