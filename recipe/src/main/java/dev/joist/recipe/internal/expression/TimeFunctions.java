package dev.joist.recipe.internal.expression;

import dev.joist.core.Kind;
import dev.joist.core.tape.LenientTimestamps;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Times;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Recipe functions that return dates and timestamps, as ISO 8601 strings. */
final class TimeFunctions {
  private static final int NANOS_PER_MICRO = 1_000;
  private static final int NANO_DIGITS_OF_MICRO = 3;
  private static final BigDecimal NANOS_PER_DAY = BigDecimal.valueOf(Duration.ofDays(1).toNanos());

  private TimeFunctions() {}

  /**
   * Compiles a function such as {@code from_millis}, which turns a count since 1970 into a UTC
   * timestamp. The count's unit is {@code 10^zeros} nanoseconds, so {@code zeros} is 6 for
   * milliseconds.
   */
  static Expression fromEpoch(Call call, int zeros) {
    // A timestamp has microsecond precision, which limits the decimal places of the argument:
    // from_millis accepts 3. The exception is from_nanos, which accepts any whole number of
    // nanoseconds.
    int mostDigits = Math.max(0, zeros - NANO_DIGITS_OF_MICRO);
    return Expression.of(
        call.scalar(),
        count -> {
          // Return a date or timestamp string unchanged: a field often holds an epoch number in
          // some records and a timestamp string in others.
          if (count.kind() == Kind.STRING
              && LenientTimestamps.microsOf(Values.text(count, call.name)).isPresent()) {
            return count;
          }
          BigDecimal exact = Values.number(count, call.name).exact();
          if (exact.stripTrailingZeros().scale() > mostDigits) {
            throw new StepFailure(
                "a time is finer than "
                    + (zeros == 0 ? "nano" : "micro")
                    + "seconds; round it first, as in round(n, "
                    + mostDigits
                    + ")",
                count);
          }
          return Times.text(
              Times.ofNanos(exact.movePointRight(zeros)).orElseThrow(() -> Times.outOfRange(count)),
              /* inUtc= */ true);
        });
  }

  static Value loadTime(Value row, Context context) {
    return Times.text(
        LocalDateTime.ofInstant(context.runStart(), ZoneOffset.UTC), /* inUtc= */ true);
  }

  static Expression fromDays(Call call) {
    return Expression.of(
        call.scalar(),
        days ->
            date(
                NANOS_PER_DAY.multiply(BigDecimal.valueOf(Values.integer(days, call.name))), days));
  }

  static Expression parse(Call call) {
    Expression text = call.scalar();
    TimePattern pattern = call.literal("a pattern", TimePattern::new);
    return Expression.of(
        text,
        value -> {
          TimePattern.Parsed parsed = pattern.parse(value);
          if (!Times.isInRange(parsed.time())) {
            throw Times.outOfRange(value);
          }
          if (parsed.time().get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MICRO != 0) {
            throw new StepFailure(
                "a time is finer than the microseconds that a timestamp holds", value);
          }
          return Times.text(parsed.time(), parsed.inUtc());
        });
  }

  static Expression toDate(Call call) {
    return Expression.of(
        call.scalar(),
        value -> {
          BigDecimal micros =
              LenientTimestamps.microsOf(Values.text(value, call.name))
                  .orElseThrow(
                      () ->
                          new StepFailure(
                              "to_date needs a date or a timestamp; parse_timestamp reads other forms",
                              value));
          return date(
              micros.setScale(0, RoundingMode.FLOOR).movePointRight(NANO_DIGITS_OF_MICRO), value);
        });
  }

  private static Value date(BigDecimal nanos, Value source) {
    return new Value.Text(
        Times.ofNanos(nanos).orElseThrow(() -> Times.outOfRange(source)).toLocalDate().toString());
  }
}
