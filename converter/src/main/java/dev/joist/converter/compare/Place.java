package dev.joist.converter.compare;

import dev.joist.core.source.Sources;
import dev.joist.inference.Location;
import java.io.Serializable;
import java.util.Comparator;

/**
 * Where a value is. Places are ordered as the input is.
 *
 * @param row a number that grows with the rows of the input
 * @param file the index of the file among the input's files
 * @param value an excerpt of the value
 */
public record Place(long row, int file, long line, long column, String value)
    implements Serializable {
  static final Comparator<Place> IN_ORDER =
      Comparator.comparingLong(Place::row)
          .thenComparingLong(Place::line)
          .thenComparingLong(Place::column)
          .thenComparing(Place::value);

  public Location in(Sources sources) {
    return new Location(sources.all().get(file).name(), line, column, value);
  }
}
