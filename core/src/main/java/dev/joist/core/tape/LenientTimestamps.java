package dev.joist.core.tape;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses strings as points in time. Unlike {@link TimeText}, it also gives exact values for times
 * that no timestamp column can hold, such as a leap second or a fraction of 20 digits.
 */
public final class LenientTimestamps {
  /**
   * Matches a date and time whose seconds may be missing, may be 60, or may have a fraction of up
   * to 36 digits.
   */
  private static final Pattern TIME =
      Pattern.compile(
          "(?<minute>\\d{4}-\\d\\d-\\d\\d[Tt ]\\d\\d:\\d\\d)(?::(?<second>(?:[0-5]\\d|60)(?:\\.\\d{1,36}+)?))?"
              + " ?(?:[Zz]|UTC|(?<hours>[-+]\\d\\d)(?::?(?<minutes>\\d\\d))?)?");

  private static final int MICRO_DIGITS = 6;

  private LenientTimestamps() {}

  /**
   * Returns the exact microseconds since 1970-01-01T00:00Z, or empty if the text is not a date or
   * time. Text without an offset is taken as UTC. As in POSIX, a leap second equals the second
   * after it.
   */
  public static Optional<BigDecimal> microsOf(String text) {
    if (!text.startsWith("-", "2026".length())) {
      return Optional.empty();
    }
    TimeText time = new TimeText();
    if ((time.read(text) & (TimeText.TEXT | TimeText.FINE)) == 0) {
      return Optional.of(BigDecimal.valueOf(time.epochMicros()));
    }
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String offset =
        requireNonNullElse(parts.group("hours"), "+00")
            + ":"
            + requireNonNullElse(parts.group("minutes"), "00");
    BigDecimal inMinute =
        new BigDecimal(requireNonNullElse(parts.group("second"), "0")).movePointRight(MICRO_DIGITS);
    return time.read(parts.group("minute") + ":00" + offset) == TimeText.TEXT
        ? Optional.empty()
        : Optional.of(inMinute.add(BigDecimal.valueOf(time.epochMicros())));
  }
}
