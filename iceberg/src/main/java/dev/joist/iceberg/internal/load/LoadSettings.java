package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.iceberg.internal.catalog.Address;

/** All that is behind a loader. */
public record LoadSettings(
    ConverterSettings converter, Address address, boolean dryRun, boolean noRecipe, Runner runner) {
  public LoadSettings on(Runner other) {
    return new LoadSettings(converter, address, dryRun, noRecipe, other);
  }
}
