package dev.joist.iceberg.settings;

import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.Accessor;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.iceberg.internal.schema.RequestedProperties;

/** The settings of a {@link Loader}, exposed for Joist's other modules. */
public record LoaderSettings(
    ConverterSettings converter,
    Address address,
    boolean dryRun,
    boolean noRecipe,
    boolean replace,
    boolean keepGoing,
    RequestedProperties properties) {
  public static final Accessor<Loader, LoaderSettings> ACCESS = new Accessor<>();

  public static LoaderSettings of(Loader loader) {
    return ACCESS.settingsOf(loader);
  }

  /**
   * Returns a loader with these settings that reads and writes rows on the given engine, such as
   * Spark.
   */
  public Loader loaderOn(Engine engine) {
    return ACCESS.create(with(converter.on(engine)));
  }

  /** Returns these settings for another table of the same catalog, with other properties. */
  public LoaderSettings at(String table, RequestedProperties requested) {
    return new LoaderSettings(
        converter,
        new Address(address.catalog(), address.properties(), address.warehouse(), table),
        dryRun,
        noRecipe,
        replace,
        keepGoing,
        requested);
  }

  public LoaderSettings with(ConverterSettings other) {
    return new LoaderSettings(other, address, dryRun, noRecipe, replace, keepGoing, properties);
  }
}
