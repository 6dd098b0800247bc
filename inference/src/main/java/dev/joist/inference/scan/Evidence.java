package dev.joist.inference.scan;

import dev.joist.core.source.Sources;
import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that a scan found.
 *
 * @param shape of the records that are kept
 * @param faults the findings about single records
 * @param listsAmongOthers the top-level lists that are not alone in their files
 * @param mainList the list of objects that is nearly all of every record, if each file has just one
 * @param keysLeftOut the first keys that have a value beside the list that holds the records
 * @param usedPaths which of the recipe's paths matched something
 * @param emptyFiles the files with no record and no fault
 * @param filesWithRecords the names of the files that had a record, in order
 */
public record Evidence(
    Feed feed,
    Shape shape,
    FaultLog faults,
    Counts counts,
    Tally listsAmongOthers,
    Optional<FieldPath> mainList,
    Set<FieldPath> keysLeftOut,
    PathUse usedPaths,
    List<String> emptyFiles,
    List<String> filesWithRecords) {
  public static final int MOST_KEYS_LEFT_OUT = 30;

  /** Returns how many rows the kept records make. */
  public long rows() {
    return shape.count(Trait.OBJECT);
  }

  public Sources sources() {
    return feed.sources();
  }
}
