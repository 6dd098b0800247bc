package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.Fault;

/**
 * Tests quickly whether a record meets a contract (a JSON Schema), without building findings. It is
 * not thread-safe.
 */
public final class QuickContractCheck {
  private final FieldCheck record;
  private final RecordWalker walker;
  private boolean hasFault;
  private boolean hasError;

  /**
   * Creates an inspector for the records on a tape, the flat list of parsed tokens. It caches
   * lookups by path, so create a new inspector whenever {@link Tape#slots()} returns a different
   * object.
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

  /** Returns whether a record has no error and, unless {@code warningsPass}, no warning. */
  public boolean passes(int token, boolean warningsPass) {
    hasFault = false;
    hasError = false;
    walker.check(record, 0, token, /* tombstone= */ false);
    return warningsPass ? !hasError : !hasFault;
  }
}
