package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Any number agrees with BigDecimal, and any text with java.time on whether and what time it is.
 */
public final class NumberAndTimeFuzz {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][-+]?\\d{1,5})?");
  private static final Pattern TIME =
      Pattern.compile(
          "(?!0000)(\\d{4}-\\d\\d-\\d\\d)(?:[Tt ](\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?)(?:(?<=\\.\\d{6})0*+)?(?:[Zz]|([-+])([01]\\d|2[0-3]):([0-5]\\d))?)?");

  private NumberAndTimeFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    if (NUMBER.matcher(text).matches()) {
      NumberTextProperties.check(text);
    }
    TimeText time = new TimeText();
    boolean isTime =
        time.read(Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length)
            != TimeText.TEXT;
    assertEquals(
        instantOf(text),
        isTime
            ? Optional.of(Instant.EPOCH.plus(Duration.of(time.epochMicros(), ChronoUnit.MICROS)))
            : Optional.empty(),
        text);
  }

  private static Optional<Instant> instantOf(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int offset =
        parts.group(3) == null
            ? 0
            : Integer.parseInt(parts.group(3) + 1)
                * (Integer.parseInt(parts.group(4)) * 60 + Integer.parseInt(parts.group(5)));
    try {
      return Optional.of(
          LocalDateTime.parse(
                  parts.group(1) + "T" + (parts.group(2) == null ? "00:00" : parts.group(2)))
              .minusMinutes(offset)
              .toInstant(ZoneOffset.UTC));
    } catch (DateTimeParseException notReal) {
      return Optional.empty();
    }
  }
}
