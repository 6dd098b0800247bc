package dev.joist.validator.output;

import dev.joist.inference.rule.Rule;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import java.io.Serializable;
import java.util.List;

/** A table as the contract of a run. It is sent to Spark's executors. */
public interface TableColumns extends Serializable {
  /**
   * Returns the columns that the table has, marked with {@link ColumnFlag}s. A new table has none.
   */
  Declared columns();

  /** Returns how times are read. The table may remember an option that this run lacks. */
  Typing.Times times();

  /** Returns whether the table's format keeps a dotted column name for itself. */
  boolean isReservedName(String name);

  /** Returns the rules that only a load has. */
  List<Rule> rules();
}
