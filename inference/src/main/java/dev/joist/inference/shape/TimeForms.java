package dev.joist.inference.shape;

import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;

/** Which of {@link TimeText}'s forms each type holds. */
public final class TimeForms {
  /** What a type takes that is no date or time. */
  public static final int ALL = -1;

  private static final int ZONED = TimeText.UTC | TimeText.OFFSET;
  private static final int MICROS = TimeText.LOOSE | TimeText.FAR;
  private static final int NANOS = TimeText.LOOSE | TimeText.NANOS;

  private TimeForms() {}

  /** Returns the forms that a type holds, a time with an offset as its instant. */
  public static int of(Type type) {
    return TypeQueries.asScalar(type).map(TimeForms::ofScalar).orElse(ALL);
  }

  public static boolean isTime(Type type) {
    return of(type) != ALL;
  }

  public static boolean fit(int forms, int held) {
    return (forms & ~held) == 0;
  }

  private static int ofScalar(Type.Scalar scalar) {
    return switch (scalar) {
      case DATE -> TimeText.DATE;
      case LOCAL_TIMESTAMP -> TimeText.LOCAL | MICROS;
      case TIMESTAMP -> ZONED | MICROS;
      case LOCAL_TIMESTAMP_NANOS -> TimeText.LOCAL | NANOS;
      case TIMESTAMP_NANOS -> ZONED | NANOS;
      case BOOLEAN, INT64, DOUBLE, STRING, JSON -> ALL;
    };
  }
}
