package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.Fault;

/**
 * Tests quickly whether a record meets a contract (a JSON Schema), without building error messages.
 * It is not thread-safe.
 */
public final class QuickContractCheck {
  private final FieldCheck record;
  private final RecordWalker walker;
  private boolean hasFault;
  private boolean hasError;

  /**
   * Creates a check for the records on a tape, the flat list of parsed tokens. A check is valid
   * only while {@link Tape#slots()} returns the same table of paths, because it caches lookups in
   * that table. When the tape gets a new table, create a new check.
   */
  public QuickContractCheck(ContractCheck contract, Tape tape) {
    record = contract.record;
    walker =
        new RecordWalker(
            tape,
            (fault, index, token, cause) -> {
              hasFault = true;
              hasError |= fault.standing() != Fault.Standing.ALLOWED;
            },
            /* rescue= */ null);
  }

  /**
   * Returns whether the record that starts at this token passes. A record with an error never
   * passes. A record with only warnings passes if {@code warningsPass} is true.
   */
  public boolean passes(int token, boolean warningsPass) {
    hasFault = false;
    hasError = false;
    walker.check(record, 0, token, /* tombstone= */ false);
    return warningsPass ? !hasError : !hasFault;
  }
}
