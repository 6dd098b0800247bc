package dev.joist.cli.internal.options;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.JoistException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the durations that options take, such as {@code 500ms} and {@code 7d}. */
final class Durations {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms",
          ChronoUnit.MILLIS,
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);

  private Durations() {}

  static Duration parse(Flag flag, String text) {
    Matcher duration = DURATION.matcher(text);
    if (!duration.matches()) {
      throw new JoistException(flag + " takes a duration such as 500ms, 10s, 1m, 1h or 1d");
    }
    return Duration.of(
        Long.parseLong(duration.group(1)), requireNonNull(UNITS.get(duration.group(2))));
  }
}
