package dev.joist.recipe.internal.value;

import dev.joist.core.tape.TimeText;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads strings as points in time, however many digits their seconds have. */
public final class Moments {
  private static final Pattern BEYOND_MICROS = Pattern.compile("(?<=\\.\\d{6})\\d{1,30}+");

  private Moments() {}

  /**
   * Returns the microseconds from 1970 to a date or time, less its offset; empty for other text.
   */
  public static Optional<BigDecimal> microsOf(String text) {
    if (!text.startsWith("-", "2026".length())) {
      return Optional.empty();
    }
    Matcher finer = BEYOND_MICROS.matcher(text);
    BigDecimal rest = finer.find() ? new BigDecimal("0." + finer.group()) : BigDecimal.ZERO;
    TimeText time = new TimeText();
    return time.read(finer.replaceFirst("")) == TimeText.TEXT
        ? Optional.empty()
        : Optional.of(rest.add(BigDecimal.valueOf(time.epochMicros())));
  }
}
