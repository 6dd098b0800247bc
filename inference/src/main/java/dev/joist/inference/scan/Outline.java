package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Tally;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The top-level JSON structure of part of a file. It counts the top-level lists, and the records
 * that are not in a list. It also lists the keys that were ignored because they lie outside the
 * list of records that {@code --records} selects.
 */
public final class Outline implements Serializable {
  private static final long serialVersionUID = 1L;

  final Tally lists = new Tally();
  long bareRecords;

  /**
   * For each path, how many records are mostly one list at that path, as in {@code {"data":
   * [...]}}. The counts detect input in which every record is only a wrapper around the real
   * records (see {@link MainList}). A worker thread counts a record only if its part of the file
   * has no other record. Merging stops at two different paths, since the records then have no
   * wrapped list in common.
   */
  final Map<FieldPath, Long> mainLists = new HashMap<>();

  /** The first keys that {@code --records} leaves out, in the order of the input. */
  final Set<FieldPath> leftOut = new LinkedHashSet<>();

  void noteLeftOut(FieldPath key) {
    if (leftOut.size() < Evidence.MOST_KEYS_LEFT_OUT) {
      leftOut.add(key);
    }
  }

  void merge(Outline later) {
    later.leftOut.forEach(this::noteLeftOut);
    lists.merge(later.lists);
    bareRecords += later.bareRecords;
    if (mainLists.size() < 2) {
      later.mainLists.forEach((list, count) -> mainLists.merge(list, count, Long::sum));
    }
  }

  /**
   * Returns the path of the list that makes up nearly all of every record, if there is such a list.
   */
  Optional<FieldPath> mainList() {
    return mainLists.entrySet().stream()
        .filter(list -> list.getValue() == bareRecords)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Returns whether the top level has a list together with another list or record. */
  boolean hasListAmongOthers() {
    return !lists.isEmpty() && lists.count() + bareRecords > 1;
  }
}
