package dev.joist.inference.scan;

import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import java.io.Serializable;

/**
 * What was found in one piece of a file. Pieces merge in order, whether they come from a worker or
 * are the split that another machine read.
 *
 * @param file the file's place among the sources
 * @param origin what its sightings are placed by
 * @param last whether no more of the file is to be taken
 */
public record PieceEvidence(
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
  public PieceEvidence withShape(Shape shape) {
    return new PieceEvidence(
        file, origin, shape, faults, counts, outline, usedPaths, rows, lineBreaks, last);
  }
}
