package dev.joist.converter.compare;

import dev.joist.converter.column.Ints;
import dev.joist.converter.key.FieldReader;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import java.util.List;

/**
 * Finds all values at a path in a row, also through lists and maps. Nulls are left out. It is not
 * thread-safe.
 */
final class FieldValues {
  private final List<FieldPath.Step> steps;

  /** How many steps at the start of the path are keys. */
  private final int keys;

  private final FieldReader start;
  private final Ints tokens = new Ints();

  FieldValues(FieldPath path) {
    steps = path.steps();
    keys = (int) steps.stream().takeWhile(FieldPath.Key.class::isInstance).count();
    start = new FieldReader(new FieldPath(steps.subList(0, keys)));
  }

  /** Returns the tokens of the values. The list is reused by the next call. */
  Ints in(Tape tape, int row) {
    tokens.resize(0);
    collect(tape, start.find(tape, row), keys);
    return tokens;
  }

  private void collect(Tape tape, int token, int step) {
    if (token < 0 || tape.tag(token) == Tape.NULL) {
      return;
    }
    if (step == steps.size()) {
      tokens.add(token);
    } else if (steps.get(step) instanceof FieldPath.Key key) {
      collect(tape, tape.member(token, key.name()), step + 1);
    } else if (tape.tag(token)
        == (steps.get(step) == FieldPath.Each.ELEMENT ? Tape.LIST : Tape.OBJECT)) {
      for (int child = token + 1; child < tape.next(token); child = tape.next(child)) {
        collect(tape, child, step + 1);
      }
    }
  }
}
