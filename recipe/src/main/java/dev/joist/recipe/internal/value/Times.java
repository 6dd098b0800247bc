package dev.joist.recipe.internal.value;

import dev.joist.core.tape.TimeText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Converts dates and times to and from the ISO 8601 strings that type inference recognizes. */
public final class Times {
  private static final BigDecimal NANOS_PER_SECOND = BigDecimal.valueOf(1_000_000_000);
  private static final int LAST_YEAR = 9_999;

  /**
   * The largest number of seconds from 1970 that is converted to a {@link LocalDateTime}, so that
   * the conversion cannot overflow. This bound lies far past the year 9999, so it excludes no valid
   * time.
   */
  private static final BigDecimal MOST_SECONDS = BigDecimal.TEN.pow(13);

  private Times() {}

  /**
   * Returns the UTC time that is this many whole nanoseconds after 1970, or empty if it lies
   * outside the years 1 to 9999.
   */
  public static Optional<LocalDateTime> ofNanos(BigDecimal nanos) {
    BigDecimal[] parts = nanos.divideAndRemainder(NANOS_PER_SECOND);
    return parts[0].abs().compareTo(MOST_SECONDS) > 0
        ? Optional.empty()
        : Optional.of(
                LocalDateTime.ofEpochSecond(parts[0].longValue(), 0, ZoneOffset.UTC)
                    .plusNanos(parts[1].longValue()))
            .filter(Times::isInRange);
  }

  /**
   * Returns the date and time that the parser {@code time} read last, converted to UTC if the text
   * had an offset.
   */
  public static LocalDateTime of(TimeText time) {
    return LocalDate.EPOCH
        .atStartOfDay()
        .plus(Duration.of(time.epochMicros(), ChronoUnit.MICROS))
        .plusNanos(time.nanoOfMicro());
  }

  public static boolean isInRange(LocalDateTime time) {
    return time.getYear() >= 1 && time.getYear() <= LAST_YEAR;
  }

  public static Value text(LocalDateTime time, boolean inUtc) {
    // LocalDateTime.toString() leaves out seconds that are zero, so add them back.
    return new Value.Text(
        time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "") + (inUtc ? "Z" : ""));
  }

  public static StepFailure outOfRange(Value source) {
    return new StepFailure("a time lies outside the years 1 to 9999", source);
  }
}
