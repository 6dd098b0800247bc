package dev.joist.inference.scan;

import dev.joist.inference.shape.Declared;
import java.util.List;

/**
 * The declared types and checks that each record must satisfy, beyond being parsed without an
 * error.
 *
 * @param checks the checks, in order. Each sees only the records that the earlier checks kept
 * @param setAside whether a record that breaks a rule is left out, so that the rest can pass
 */
public record RecordRequirements(Declared declared, List<RecordCheck> checks, boolean setAside) {
  public static final RecordRequirements NONE =
      new RecordRequirements(Declared.NOTHING, List.of(), false);
}
