package dev.joist.inference.shape;

import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;

/**
 * Says which date and time forms each column type can store. A form is a way to write a time, such
 * as a date alone or a time with a UTC offset. A set of forms is a bit set of the constants in
 * {@link TimeText}.
 */
public final class TimeForms {
  /** The set of all forms, which is returned for any type that is not a date or a timestamp. */
  public static final int ALL = -1;

  private static final int ZONED = TimeText.UTC | TimeText.OFFSET;
  private static final int MICROS = TimeText.LOOSE | TimeText.FAR;
  private static final int NANOS = TimeText.LOOSE | TimeText.NANOS;

  private TimeForms() {}

  /**
   * Returns the forms that a type can store. A timestamp accepts a time with a UTC offset, and
   * stores its instant.
   */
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
