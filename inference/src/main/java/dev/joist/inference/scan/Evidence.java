package dev.joist.inference.scan;

import dev.joist.core.source.Sources;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Everything that a scan of the input found, from which types and findings are derived.
 *
 * @param shape the statistics, path by path, of the records that are kept
 * @param faults the findings about single records
 * @param listsAmongOthers the top-level JSON lists that share their file with another top-level
 *     list or record
 * @param mainList the path of a list of objects that makes up nearly all of every record, such as
 *     {@code data} in {@code {"data": [...]}}. Such a list probably holds the real records; see
 *     {@link MainList}
 * @param keysLeftOut the first 30 keys that were ignored because they lie outside the list of
 *     records that {@code --records} selects
 * @param usedPaths which of the paths named in the recipe (a script that transforms records)
 *     matched a field
 * @param emptyFiles the files with no record and no error
 * @param filesWithRecords the names of the files that had a record, in order
 * @param faultyFiles the files that have failed, or have a record that was set aside
 * @param isOfPart whether this is only of one part of a split input. What concerns the files or the
 *     recipe is then told with the whole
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
    List<String> filesWithRecords,
    List<FileFaults> faultyFiles,
    boolean isOfPart) {
  public static final int MOST_KEYS_LEFT_OUT = 30;

  /** Returns how many rows the kept records make. */
  public long rows() {
    return shape.count(Trait.OBJECT);
  }

  public Sources sources() {
    return feed.sources();
  }

  /**
   * Returns the locations of a finding about the whole input: the start of its first file, if it
   * has one.
   */
  public List<Location> start() {
    return sources().all().stream()
        .limit(1)
        .map(file -> new Location(file.name(), 1, 1, ""))
        .toList();
  }
}
