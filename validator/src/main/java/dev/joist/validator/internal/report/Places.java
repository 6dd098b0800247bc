package dev.joist.validator.internal.report;

import dev.joist.inference.Location;
import dev.joist.validator.ReportStyle;

/** Locations as text, for formats that have no room of their own for a value. */
final class Places {
  private Places() {}

  static String show(Location location, ReportStyle style) {
    return style.showValues() && !location.value().isEmpty()
        ? location + "  " + location.value()
        : location.toString();
  }
}
