package dev.joist.iceberg.load;

import dev.joist.converter.pipeline.Settings;
import dev.joist.iceberg.catalog.Address;

/** All that is behind a loader. */
public record LoadSettings(
    Settings converter, Address address, boolean dryRun, boolean noRecipe, Runner runner) {
  public LoadSettings on(Runner other) {
    return new LoadSettings(converter, address, dryRun, noRecipe, other);
  }
}
