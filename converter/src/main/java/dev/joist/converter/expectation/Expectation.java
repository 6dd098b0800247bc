package dev.joist.converter.expectation;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.key.Key;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A rule about all rows of a data set together, with the user's choice of fields or limit. */
public sealed interface Expectation extends Serializable
    permits NotUnique, BrokenReference, RowCount, Stale {
  /** Returns the option that asks for the rule. */
  Option option();

  /** Returns the fields that the rule reads. */
  List<FieldPath> fields();

  /**
   * Returns whether the rule judges only the rows that remain under this primary key, and so must
   * know which those are.
   */
  boolean needsKeptRows(Key key);

  /**
   * Judges the rows.
   *
   * @throws JoistException if the rule's fields have types that it cannot take
   */
  Optional<Breach> check(ScannedRows rows, Circumstances run) throws IOException;
}
