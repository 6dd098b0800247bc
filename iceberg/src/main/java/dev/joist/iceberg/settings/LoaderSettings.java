package dev.joist.iceberg.settings;

import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.Accessor;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.internal.catalog.Address;

/** What a {@link Loader} holds. */
public record LoaderSettings(
    ConverterSettings converter, Address address, boolean dryRun, boolean noRecipe) {
  public static final Accessor<Loader, LoaderSettings> ACCESS = new Accessor<>();

  public static LoaderSettings of(Loader loader) {
    return ACCESS.settingsOf(loader);
  }

  /** Returns a loader with these settings whose rows another engine reads and writes. */
  public Loader loaderOn(Engine engine) {
    return ACCESS.create(new LoaderSettings(converter.on(engine), address, dryRun, noRecipe));
  }
}
