package dev.joist.inference.scan;

import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import java.io.Serializable;

/**
 * What was found in one piece of a file. A piece is the part of a file that one worker thread
 * scanned, or that one Spark task scanned on another machine. Pieces are merged in input order.
 *
 * @param file the index of the file among the input's files
 * @param origin the piece's position in its file, from which the line numbers of findings are
 *     computed
 * @param last whether the file ends with this piece, or an error stopped its reading here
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
  /**
   * Returns a copy with other per-field statistics ({@link Shape}). A Spark task that scans several
   * files merges all their statistics into its first piece, and uses this method to give the later
   * pieces empty statistics.
   */
  public PieceEvidence withShape(Shape shape) {
    return new PieceEvidence(
        file, origin, shape, faults, counts, outline, usedPaths, rows, lineBreaks, last);
  }
}
