package dev.joist.validator.output;

import dev.joist.inference.shape.Declared;

/** What a table says about one of its columns. */
public enum ColumnFlag implements Declared.Mark {
  /** The column already exists in the table, so no option can change its type. */
  STORED,
  /** The column exists in the table, but the JSON Schema given for this run does not list it. */
  UNLISTED,
  /** The column is required in the table, so no option can allow a null in it. */
  NOT_NULL
}
