package dev.joist.inference;

import dev.joist.core.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A summary of one field of the input: its type, and counts of its values.
 *
 * @param path the field
 * @param type the type that the field is stored as, provided that the user allows any rule that the
 *     field breaks
 * @param declared the type that a contract (a JSON Schema) or the user gave the field, if any
 * @param places how many objects could have had this field, whether or not they did. For a list's
 *     elements or a map's values, the number of those elements or values
 * @param counts how many values of each JSON kind, such as number or string, were seen; kinds never
 *     seen are left out
 * @param marks further properties that are needed to write the field into a contract
 * @param learned the inferred summaries of this field and its descendants, if the contract lists
 *     the field as untyped and the input now has values for it; otherwise empty
 */
public record FieldSummary(
    FieldPath path,
    Type type,
    Optional<String> declared,
    long places,
    Map<Kind, Long> counts,
    Set<Mark> marks,
    List<FieldSummary> learned) {
  /** A property of a field that its type does not express. */
  public enum Mark {
    /**
     * The field is a timestamp, and some value had a spelling that RFC 3339 lacks, such as a space
     * in place of the T.
     */
    LOOSE_TIMES,
    /** The field is stored as JSON text only because no value showed its type. */
    UNTYPED,
    /**
     * The field is the rescue column, which Joist adds to keep the values that fit no other column.
     * The input has no such field.
     */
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
