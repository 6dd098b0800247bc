package dev.joist.validator.output;

import dev.joist.inference.shape.Declared;

/** Flags on a field that describe its column in the table being loaded. */
public enum ColumnFlag implements Declared.Mark {
  /** The column already exists in the table. */
  STORED,
  /**
   * Joist inferred the column's type, and that of all inside it. The type follows the values of
   * later loads.
   */
  INFERRED,
  /** The column is JSON text only because none of its values has shown a type. */
  UNTYPED,
  /**
   * The column gives the rows their key, order, partition or sort order, so only a rebuild changes
   * its type.
   */
  ARRANGES_ROWS,
  /**
   * The table has a second branch, which would be read with a changed schema. So no type can
   * change.
   */
  FROZEN,
  /** The column is known to hold an integer that no double does. */
  BEYOND_DOUBLE,
  /** The column exists in the table, but the JSON Schema given for this run does not list it. */
  UNLISTED,
  /** The column is required in the table, so no option can allow a null in it. */
  NOT_NULL
}
