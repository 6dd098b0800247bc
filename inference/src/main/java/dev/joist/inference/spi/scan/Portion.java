package dev.joist.inference.spi.scan;

import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.shape.Shape;
import java.io.Serializable;

/**
 * What was found in one stretch of one file. Portions merge in order, whether they come from a
 * worker's piece or from another machine's share of the input.
 *
 * @param file the file's place among the sources
 * @param origin what its sightings are placed by
 * @param last whether no more of the file is to be taken
 */
public record Portion(
    int file,
    Origin origin,
    Shape shape,
    FaultLog faults,
    Counts counts,
    Outline outline,
    PathUse usedPaths,
    long rows,
    long lineBreaks,
    boolean last)
    implements Serializable {
  /** Returns it with another shape, for when that of several files is sent as one. */
  public Portion withShape(Shape shape) {
    return new Portion(
        file, origin, shape, faults, counts, outline, usedPaths, rows, lineBreaks, last);
  }
}
