package dev.joist.validator.output;

import dev.joist.inference.rule.Rule;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.inference.typing.Typing;
import java.io.Serializable;
import java.util.List;

/**
 * What the validator needs to know of the table that is being loaded. Records must fit the table's
 * columns, as they must fit a JSON Schema. It is serializable because it is sent to Spark's
 * executors.
 */
public interface TableColumns extends Serializable {
  /**
   * Returns the columns that the table has, marked with {@link ColumnFlag}s. A new table has none.
   */
  Declared columns();

  /** Returns what the table's earlier loads saw. */
  History history();

  /**
   * Returns the settings for reading strings as dates and timestamps. They can differ from this
   * run's options, because a table can remember such a setting from an earlier load.
   */
  Typing.Times times();

  /**
   * Returns whether the table format reserves this column name, as Iceberg reserves {@code _file}.
   * A nested column is named by its dotted path.
   */
  boolean isReservedName(String name);

  /** Returns the extra rules that apply only when loading into a table. */
  List<Rule> rules();

  /**
   * Returns whether findings must name every file in which they lie, so that those files can be
   * left out.
   */
  boolean tracesFiles();
}
