package dev.joist.inference.scan;

import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import java.util.Optional;

/**
 * Finds a list of objects that takes up at least 80% of a record's text. Such a record is probably
 * only a wrapper, and the list holds the real records, as in {@code {"page": 1, "data": [...]}}.
 */
final class MainList {
  private static final double LEAST_SHARE = 0.8;

  private MainList() {}

  /**
   * Returns the path of a list of objects that takes up at least 80% of one record, or empty.
   * {@code record} is the index of the record's first token, and {@code end} is the offset at which
   * its text ends.
   */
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
