package dev.joist.converter.compare;

import dev.joist.inference.Type;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeQueries;
import java.util.List;

/**
 * How finely the values of a field are told apart. Values are equal if their column would store
 * them alike.
 */
public enum Precision {
  /** Numbers are equal by their exact value, and strings by their text. */
  EXACT,
  /** Numbers are equal as doubles, and times to the microsecond. */
  COARSE,
  /** Times are equal to the nanosecond. */
  NANOSECONDS;

  /** Returns the precision at which the values of columns with these types meet. */
  public static Precision of(List<Type> types) {
    if (types.stream().anyMatch(TypeQueries::hasNanos)) {
      return NANOSECONDS;
    }
    return types.stream().anyMatch(TimeForms::isTime)
            || types.stream().allMatch(TypeQueries::isFloatingPoint)
        ? COARSE
        : EXACT;
  }
}
