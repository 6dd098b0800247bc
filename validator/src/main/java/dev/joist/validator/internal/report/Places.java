package dev.joist.validator.internal.report;

import dev.joist.inference.Location;

/** Locations as text, for formats that have no room of their own for a value. */
final class Places {
  private Places() {}

  static String show(Location location) {
    return !location.value().isEmpty() ? location + "  " + location.value() : location.toString();
  }
}
