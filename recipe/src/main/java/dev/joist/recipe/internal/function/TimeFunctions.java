package dev.joist.recipe.internal.function;

import dev.joist.inference.spi.tape.TimeText;
import dev.joist.recipe.internal.expression.Expression;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.stream.Stream;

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
          try {
            return text(
                ofMicros(
                    Values.number(count, call.name).exact().movePointRight(zeros).longValueExact()),
                "Z",
                count);
          } catch (ArithmeticException e) {
            throw unfit(count);
          }
        });
  }

  static Expression parse(Call call) {
    Expression text = call.scalar();
    DateTimeFormatter format = call.literal("a pattern", TimeFunctions::formatter);
    return Expression.of(
        text,
        value -> {
          try {
            return text(format.parse(Values.text(value, call.name)), value);
          } catch (DateTimeException e) {
            throw new StepFailure(
                "a string is not a real date and time in the pattern of parse_timestamp", value);
          }
        });
  }

  static Expression toDate(Call call) {
    return Expression.of(
        call.scalar(),
        value -> {
          TimeText time = new TimeText();
          if (time.read(Values.text(value, call.name)) == TimeText.TEXT) {
            throw new StepFailure(
                "to_date needs a date or a timestamp; parse_timestamp reads other forms", value);
          }
          return new Value.Text(ofMicros(time.epochMicros()).toLocalDate().toString());
        });
  }

  private static DateTimeFormatter formatter(String pattern) {
    // Strict parsing refuses 30 February, but then takes the usual yyyy only with an era.
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static Value text(TemporalAccessor parsed, Value source) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null
        && Stream.of(ChronoField.values())
            .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field))) {
      throw new StepFailure(
          "the pattern of parse_timestamp gives only part of a time; hh needs a, and HH does not",
          source);
    }
    LocalDateTime local = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
    java.time.ZoneId zone =
        parsed.isSupported(ChronoField.OFFSET_SECONDS)
            ? ZoneOffset.from(parsed)
            : parsed.query(TemporalQueries.zone());
    if (zone == null) {
      return text(local, "", source);
    }
    Instant instant =
        parsed.isSupported(ChronoField.INSTANT_SECONDS)
            ? Instant.from(parsed)
            : local.atZone(zone).toInstant();
    return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), "Z", source);
  }

  private static Value text(LocalDateTime time, String zone, Value source) {
    if (time.getYear() < 1 || time.getYear() > LAST_YEAR || time.getNano() % NANOS_PER_MICRO != 0) {
      throw unfit(source);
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

  private static StepFailure unfit(Value source) {
    return new StepFailure(
        "a time is finer than microseconds, or outside the years 1 to 9999", source);
  }
}
