package dev.joist.validator.internal.check;

import dev.joist.inference.spi.scan.Charge;
import dev.joist.inference.spi.tape.Tape;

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
            (charge, index, token, cause) -> {
              objects = true;
              refuses |= charge.standing() != Charge.Standing.ALLOWED;
            });
  }

  /** Returns whether a record has no error and, unless {@code warningsPass}, no warning. */
  public boolean passes(int token, boolean warningsPass) {
    objects = false;
    refuses = false;
    walker.check(record, 0, token);
    return warningsPass ? !refuses : !objects;
  }
}
