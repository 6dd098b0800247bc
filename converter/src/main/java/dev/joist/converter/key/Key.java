package dev.joist.converter.key;

import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import java.io.Serializable;
import java.util.List;

/** The fields by which a record replaces earlier rows. Without fields, no record does. */
public record Key(List<FieldPath> fields, Scope scope) implements Serializable {
  public static final Key NONE = new Key(List.of(), Scope.PRIMARY);

  /** What wins a key. */
  public enum Scope {
    /** One row. */
    PRIMARY,
    /** All the rows that one record makes. */
    PARENT,
    /**
     * Every row: these are the stored rows of a table with a parent key, and no longer know their
     * records.
     */
    STORED_PARENT
  }

  public Key {
    fields = List.copyOf(fields);
  }

  public boolean isEmpty() {
    return fields.isEmpty();
  }

  public boolean isOfParent() {
    return scope != Scope.PRIMARY;
  }

  /** Returns the option that names such a key. */
  public Option option() {
    return isOfParent() ? Option.PARENT_KEY : Option.PRIMARY_KEY;
  }

  /** Returns the fields in which no two rows that are kept are equal; none under a parent key. */
  public List<FieldPath> identifying() {
    return isOfParent() ? List.of() : fields;
  }

  /**
   * Returns a number that is the same for the rows that win or lose together.
   *
   * @param firstOfRecord the number of the first row that the row's record made
   */
  public long groupOf(long row, long firstOfRecord) {
    return switch (scope) {
      case PRIMARY -> row;
      case PARENT -> firstOfRecord;
      case STORED_PARENT -> 0;
    };
  }
}
