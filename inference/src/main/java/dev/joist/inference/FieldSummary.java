package dev.joist.inference;

import dev.joist.core.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the input holds at one path.
 *
 * @param path the field
 * @param type the type it is stored as, if its findings are allowed
 * @param declared the type that a contract or the user gave it, if any
 * @param places how many objects could have had this key; for a list's elements and a map's values,
 *     how many there are
 * @param counts how many values of each kind were seen; kinds never seen are left out
 * @param marks what else a contract must know of it
 * @param learned if a contract has it as untyped and it now has values: it and all below it, as
 *     inference would type them
 */
public record FieldSummary(
    FieldPath path,
    Type type,
    Optional<String> declared,
    long places,
    Map<Kind, Long> counts,
    Set<Mark> marks,
    List<FieldSummary> learned) {
  /** The finer points of a field. */
  public enum Mark {
    /** It is a timestamp, and had a spelling that RFC 3339 lacks. */
    LOOSE_TIMES,
    /** It is JSON only for lack of any value. */
    UNTYPED,
    /** It is the column of rescued values, and no field of the input. */
    RESCUE
  }

  /** Returns how many values were seen, nulls included. */
  public long present() {
    long present = 0;
    for (long count : counts.values()) {
      present += count;
    }
    return present;
  }

  /** Returns how many values were {@code null}. */
  public long nulls() {
    return counts.getOrDefault(Kind.NULL, 0L);
  }
}
