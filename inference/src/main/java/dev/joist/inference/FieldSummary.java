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
 * @param type the field's column type. If the field breaks a rule, this is the type that it would
 *     get if the user chose to accept the violation
 * @param declared the type that a contract (a JSON Schema) or the user gave the field, if any
 * @param places how many objects could have had this field, whether or not they did. For a list's
 *     elements or a map's values, the number of those elements or values
 * @param counts how many values of each JSON kind, such as number or string, were seen; kinds never
 *     seen are left out
 * @param marks further properties that are needed to write the field into a contract
 * @param learned the newly inferred types of this field and its descendants. A contract can mark a
 *     field's type as not yet known, and this list is empty unless the input has values that reveal
 *     the type of such a field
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
     * The field is a timestamp, and at least one value is not strict RFC 3339, for example because
     * it has a space instead of the {@code T}.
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
