package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;

/** Which of {@link TimeText}'s forms a declared type takes. */
final class TimeForms {
  static final int ALL = -1;

  private TimeForms() {}

  static boolean fit(Capacity capacity, int forms) {
    return (forms & ~capacity.timeForms()) == 0;
  }

  /** Says what a declared date or time looks like. */
  static String describe(Declared declared) {
    if (declared.leaf() == Type.Scalar.DATE) {
      return "a real date such as 2026-03-01";
    }
    String example =
        declared.leaf() == Type.Scalar.TIMESTAMP
            ? "with an offset (without one, the type is local-timestamp), such as 2026-03-01T10:00:00Z"
            : "with no offset, such as 2026-03-01T10:00:00";
    return "a time " + example + ", to the microsecond at most";
  }
}
