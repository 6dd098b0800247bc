package dev.joist.validator.output;

import dev.joist.inference.shape.Declared;

/** Flags on a field that describe its column in the table being loaded. */
public enum ColumnFlag implements Declared.Mark {
  /** The column already exists in the table, so no option can change its type. */
  STORED,
  /** The column exists in the table, but the JSON Schema given for this run does not list it. */
  UNLISTED,
  /** The column is required in the table, so no option can allow a null in it. */
  NOT_NULL
}
