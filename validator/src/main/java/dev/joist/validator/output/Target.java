package dev.joist.validator.output;

import dev.joist.inference.FieldPath;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requirements that the output of a run, such as a table, places on records. The default
 * methods require nothing.
 */
public interface Target {
  /**
   * The target with no requirements. It stands for a single file with no primary key, or for no
   * output at all.
   */
  Target ANY = new Target() {};

  /** Returns the columns of the table that gets the rows; null if the output is not a table. */
  default @Nullable TableColumns table() {
    return null;
  }

  /**
   * Returns the limit on rejected records. A rejected record is a faulty one that is set aside so
   * that the run can continue. Returns null if the run does not reject records.
   */
  default @Nullable RejectLimit rejectLimit() {
    return null;
  }

  /**
   * Returns the primary key fields, and the field that orders records with the same primary key.
   * The validator's own check treats these fields as optional, so one of the {@link #recordChecks}
   * must check that they have values.
   */
  default List<FieldPath> keyAndOrder() {
    return List.of();
  }

  /** Returns the fields that give a row its partition. */
  default List<FieldPath> partitionFields() {
    return List.of();
  }

  /**
   * Returns the checks that each record must pass after it is checked against the JSON Schema and
   * the declared types.
   */
  default List<RecordCheck> recordChecks(
      Declared declared, Typing.Times times, Allowance allowance) {
    return List.of();
  }
}
