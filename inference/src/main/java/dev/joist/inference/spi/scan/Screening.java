package dev.joist.inference.spi.scan;

import dev.joist.inference.spi.schema.Declared;

/**
 * What is asked of each record, beyond the record rules.
 *
 * @param setAside whether a record with a fault is left out, so that the rest can pass
 */
public record Screening(Declared declared, RecordCheck check, boolean setAside) {
  public static final Screening NONE = new Screening(Declared.NOTHING, RecordCheck.NONE, false);
}
