package dev.joist.inference.scan;

import dev.joist.inference.shape.Declared;
import java.util.List;

/**
 * What is asked of each record, beyond the record rules.
 *
 * @param checks each sees the records that those before it kept
 * @param setAside whether a record with a fault is left out, so that the rest can pass
 */
public record Screening(Declared declared, List<RecordCheck> checks, boolean setAside) {
  public static final Screening NONE = new Screening(Declared.NOTHING, List.of(), false);
}
