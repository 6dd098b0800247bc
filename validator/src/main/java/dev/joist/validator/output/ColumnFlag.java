package dev.joist.validator.output;

import dev.joist.inference.shape.Declared;

/** What a table says about one of its columns. */
public enum ColumnFlag implements Declared.Mark {
  /** The table has the column, so no option can change its type. */
  STORED,
  /** The table has the column, but the run's contract does not list it. */
  UNLISTED,
  /** The column is required, so nothing allows a null in it. */
  NOT_NULL
}
