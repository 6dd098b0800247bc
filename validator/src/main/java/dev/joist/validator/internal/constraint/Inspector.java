package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.Fault;

/**
 * Says quickly whether a contract has anything at all to say about a record. It serves one thread.
 */
public final class Inspector {
  private final Term record;
  private final RecordWalker walker;
  private boolean objects;
  private boolean refuses;

  /** Creates an inspector for a tape's present slots. */
  public Inspector(ContractCheck contract, Tape tape) {
    record = contract.record;
    walker =
        new RecordWalker(
            tape,
            (fault, index, token, cause) -> {
              objects = true;
              refuses |= fault.standing() != Fault.Standing.ALLOWED;
            },
            /* rescue= */ null);
  }

  /** Returns whether a record has no error and, unless {@code warningsPass}, no warning. */
  public boolean passes(int token, boolean warningsPass) {
    objects = false;
    refuses = false;
    walker.check(record, 0, token, /* tombstone= */ false);
    return warningsPass ? !refuses : !objects;
  }
}
