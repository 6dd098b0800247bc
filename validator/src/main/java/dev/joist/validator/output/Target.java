package dev.joist.validator.output;

import dev.joist.inference.FieldPath;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the output of a run asks of its records. The defaults ask nothing. */
public interface Target {
  /** One file with no key, or no output at all. */
  Target ANY = new Target() {};

  /** Returns the columns of the table that gets the rows; null if the output is not a table. */
  default @Nullable TableColumns table() {
    return null;
  }

  /** Returns how many faulty records may be set aside; null if none are. */
  default @Nullable RejectLimit rejectLimit() {
    return null;
  }

  /**
   * Returns the fields of the primary key and the order. One of {@link #recordChecks} requires
   * their values.
   */
  default List<FieldPath> keyAndOrder() {
    return List.of();
  }

  /** Returns the fields that give a row its partition. */
  default List<FieldPath> partitionFields() {
    return List.of();
  }

  /** Returns the checks that each record must pass after the contract's. */
  default List<RecordCheck> recordChecks(
      Declared declared, Typing.Times times, Allowance allowance) {
    return List.of();
  }
}
