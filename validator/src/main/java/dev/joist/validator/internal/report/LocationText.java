package dev.joist.validator.internal.report;

import dev.joist.inference.Location;

/**
 * Formats a location and the data value found there as one string, for report formats that have no
 * separate field for the value.
 */
final class LocationText {
  private LocationText() {}

  static String show(Location location) {
    return !location.value().isEmpty() ? location + "  " + location.value() : location.toString();
  }
}
