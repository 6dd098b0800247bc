package dev.joist.recipe.internal.expression;

import dev.joist.core.tape.Moments;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Functions that give dates and times, as the strings that inference takes for those. */
final class TimeFunctions {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1_000;
  private static final int LAST_YEAR = 9_999;

  private TimeFunctions() {}

  /** Returns the instant of a count from 1970 whose unit has {@code 10^zeros} microseconds. */
  static Expression fromEpoch(Call call, int zeros) {
    return Expression.of(
        call.scalar(),
        count -> {
          BigDecimal micros = Values.number(count, call.name).exact().movePointRight(zeros);
          if (micros.stripTrailingZeros().scale() > 0) {
            throw new StepFailure(
                "a time is finer than microseconds; round it first, as in round(n, " + zeros + ")",
                count);
          }
          return text(
              ofMicros(Numeric.of(micros, false).toLong().orElse(Long.MAX_VALUE)), "Z", count);
        });
  }

  static Expression parse(Call call) {
    Expression text = call.scalar();
    TimePattern pattern = call.literal("a pattern", TimePattern::new);
    return Expression.of(
        text,
        value -> {
          TimePattern.Parsed parsed = pattern.parse(value);
          return text(parsed.time(), parsed.inUtc() ? "Z" : "", value);
        });
  }

  static Expression toDate(Call call) {
    return Expression.of(
        call.scalar(),
        value -> {
          BigDecimal micros =
              Moments.microsOf(Values.text(value, call.name))
                  .orElseThrow(
                      () ->
                          new StepFailure(
                              "to_date needs a date or a timestamp; parse_timestamp reads other forms",
                              value));
          return new Value.Text(
              ofMicros(micros.setScale(0, RoundingMode.FLOOR).longValue())
                  .toLocalDate()
                  .toString());
        });
  }

  private static Value text(LocalDateTime time, String zone, Value source) {
    if (time.getYear() < 1 || time.getYear() > LAST_YEAR) {
      throw new StepFailure("a time lies outside the years 1 to 9999", source);
    }
    if (time.getNano() % NANOS_PER_MICRO != 0) {
      throw new StepFailure("a time is finer than the microseconds that a timestamp holds", source);
    }
    // The short form leaves out seconds that are zero.
    return new Value.Text(
        time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "") + zone);
  }

  private static LocalDateTime ofMicros(long micros) {
    int nanos = (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
  }
}
