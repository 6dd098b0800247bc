package dev.joist.recipe.internal.function;

import dev.joist.recipe.internal.expression.Expression;
import dev.joist.recipe.internal.value.Moments;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Functions that give dates and times, as the strings that inference takes for those. */
final class TimeFunctions {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1_000;
  private static final int LAST_YEAR = 9_999;

  private static final Pattern WORD = Pattern.compile("\\p{Alpha}++");

  /**
   * The abbreviations that mean one offset, in hours. Java takes each for a region, and so reads
   * PST in July as PDT, and BST as the time of Bougainville.
   */
  private static final Map<String, Integer> ABBREVIATIONS =
      Map.ofEntries(
          Map.entry("Z", 0),
          Map.entry("UTC", 0),
          Map.entry("GMT", 0),
          Map.entry("WET", 0),
          Map.entry("WEST", 1),
          Map.entry("CET", 1),
          Map.entry("CEST", 2),
          Map.entry("EET", 2),
          Map.entry("EEST", 3),
          Map.entry("JST", 9),
          Map.entry("EST", -5),
          Map.entry("EDT", -4),
          Map.entry("MST", -7),
          Map.entry("MDT", -6),
          Map.entry("PST", -8),
          Map.entry("PDT", -7));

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
    ZoneId zone =
        parsed.isSupported(ChronoField.OFFSET_SECONDS)
            ? ZoneOffset.from(parsed)
            : parsed.query(TemporalQueries.zone());
    if (zone == null) {
      return text(local, "", source);
    }
    ZoneId meant = parsed.isSupported(ChronoField.OFFSET_SECONDS) ? zone : asWritten(zone, source);
    return text(
        LocalDateTime.ofInstant(local.atZone(meant).toInstant(), ZoneOffset.UTC), "Z", source);
  }

  /** Returns a zone that the text names in full, or else the offset of its abbreviation. */
  private static ZoneId asWritten(ZoneId parsed, Value source) {
    String text = Values.text(source, "parse_timestamp").toUpperCase(Locale.ROOT);
    if (!WORD.matcher(parsed.getId()).matches()
        && text.contains(parsed.getId().toUpperCase(Locale.ROOT))) {
      return parsed;
    }
    return WORD.matcher(text)
        .results()
        .map(word -> ABBREVIATIONS.get(word.group()))
        .filter(Objects::nonNull)
        .findFirst()
        .map(ZoneOffset::ofHours)
        .orElseThrow(
            () ->
                new StepFailure(
                    "a time has a zone name that could mean several offsets, as BST and IST do",
                    source));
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
