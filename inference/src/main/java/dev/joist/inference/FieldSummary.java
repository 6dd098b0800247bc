package dev.joist.inference;

import dev.joist.core.Kind;
import java.util.Map;
import java.util.Optional;

/**
 * What the input holds at one path.
 *
 * @param path the field
 * @param type the type it is stored as, if its findings are allowed
 * @param declared the type that a contract or the user gave it, if any
 * @param places how many objects could have had this key; for a list's elements and a map's values,
 *     how many there are
 * @param counts how many values of each kind were seen; kinds never seen are left out
 * @param looseTimes whether a timestamp had a spelling that RFC 3339 lacks
 */
public record FieldSummary(
    FieldPath path,
    Type type,
    Optional<String> declared,
    long places,
    Map<Kind, Long> counts,
    boolean looseTimes) {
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
