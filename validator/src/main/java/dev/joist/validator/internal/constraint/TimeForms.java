package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;

/** Which of {@link TimeText}'s forms a declared type takes. */
final class TimeForms {
  private static final int ALL = -1;

  private TimeForms() {}

  static boolean matter(Declared declared) {
    return takenBy(declared) != ALL;
  }

  static boolean fit(Declared declared, int forms) {
    return (forms & ~takenBy(declared)) == 0;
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

  private static int takenBy(Declared declared) {
    int spelling = TimeText.UNUSUAL | (declared.has(Declared.Flag.NO_SPACE) ? 0 : TimeText.SPACED);
    if (declared.leaf() == Type.Scalar.TIMESTAMP) {
      return TimeText.UTC | TimeText.OFFSET | spelling;
    }
    if (declared.leaf() == Type.Scalar.LOCAL_TIMESTAMP) {
      return TimeText.LOCAL | spelling;
    }
    return declared.leaf() == Type.Scalar.DATE ? TimeText.DATE : ALL;
  }
}
