package dev.joist.inference.scan;

import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import java.util.Optional;

/**
 * Finds the list of objects that is nearly all of a record, which is then likely a mere wrapper.
 */
final class MainList {
  private static final double LEAST_SHARE = 0.8;

  private MainList() {}

  /** Looks in the record at a token, whose text ends at an offset. */
  static Optional<FieldPath> of(Tape tape, int record, int end) {
    return find(tape, record, end, LEAST_SHARE * (end - tape.offset(record)));
  }

  private static Optional<FieldPath> find(Tape tape, int token, int end, double leastBytes) {
    if (end - tape.offset(token) < leastBytes
        || tape.tag(token) < Tape.OBJECT
        || tape.isEmpty(token)) {
      return Optional.empty();
    }
    if (tape.tag(token) == Tape.LIST) {
      return tape.tag(token + 1) == Tape.OBJECT
          ? Optional.of(SlotPaths.of(tape.slot(token)))
          : Optional.empty();
    }
    Optional<FieldPath> found = Optional.empty();
    for (int member = token + 1;
        member < tape.next(token) && found.isEmpty();
        member = tape.next(member)) {
      int next = tape.next(member);
      found = find(tape, member, next < tape.next(token) ? tape.offset(next) : end, leastBytes);
    }
    return found;
  }
}
