package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Tally;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What stands at the top level of a piece of one file. */
public final class Outline implements Serializable {
  private static final long serialVersionUID = 1L;

  final Tally lists = new Tally();
  long bareRecords;

  /** The {@link MainList} of each record that is alone in its piece, while there are few. */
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

  /** Returns the list that is nearly all of every record, if there is one. */
  Optional<FieldPath> mainList() {
    return mainLists.entrySet().stream()
        .filter(list -> list.getValue() == bareRecords)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Returns whether there is a list, and anything beside it. */
  boolean hasListAmongOthers() {
    return !lists.isEmpty() && lists.count() + bareRecords > 1;
  }
}
