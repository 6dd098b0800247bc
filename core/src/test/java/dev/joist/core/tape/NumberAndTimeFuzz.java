package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A fuzz target. It checks that {@link NumberText} agrees with BigDecimal on any number, and that
 * {@link TimeText} agrees with java.time on whether any text is a time, and which time.
 */
public final class NumberAndTimeFuzz {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][-+]?\\d{1,5})?");
  private static final Pattern TIME =
      Pattern.compile(
          "(?!0000)(?<date>\\d{4}-\\d\\d-\\d\\d)(?:[Tt ](?<clock>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9}+)?)(?<rest>(?<=\\.\\d{9})\\d++)?"
              + "(?<zone>[Zz]| UTC| ?(?<sign>[-+])(?<hours>[01]\\d|2[0-3])(?::?(?<minutes>[0-5]\\d))?)?)?");

  private NumberAndTimeFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    if (NUMBER.matcher(text).matches()) {
      NumberTextProperties.check(text);
    }
    checkTime(bytes);
    checkSpellings(bytes);
  }

  static void checkTime(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    TimeText time = new TimeText();
    int form = time.read(padded(bytes), 0, bytes.length);
    Matcher parts = TIME.matcher(text);
    Optional<Instant> instant = parts.matches() ? instantOf(parts) : Optional.empty();
    assertEquals(
        instant,
        form == TimeText.TEXT
            ? Optional.empty()
            : Optional.of(
                Instant.EPOCH
                    .plus(Duration.of(time.epochMicros(), ChronoUnit.MICROS))
                    .plusNanos(time.nanoOfMicro())),
        text);
    if (instant.isPresent()) {
      assertEquals(
          instant.get().get(ChronoField.NANO_OF_SECOND) % 1_000 != 0,
          (form & TimeText.NANOS) != 0,
          text);
      assertEquals(
          String.valueOf(parts.group("rest")).matches(".*[1-9].*"),
          (form & TimeText.BELOW_NANOS) != 0,
          text);
      assertEquals(
          String.valueOf(parts.group("zone")).matches("[Zz]| UTC| ?\\+[0:]+"),
          (form & TimeText.UTC) != 0,
          text);
      assertEquals(
          text.contains(" ") || String.valueOf(parts.group("zone")).matches("[-+]\\d+"),
          (form & TimeText.LOOSE) != 0,
          text);
    }
  }

  /**
   * Returns the patterns that {@link TimeSpellings} matches to the text, after checking that
   * java.time parses the text with each of them.
   */
  static List<String> checkSpellings(byte[] bytes) {
    List<String> kept =
        TimeSpellings.patterns(
            new TimeSpellings().keep(TimeSpellings.ALL, padded(bytes), 0, bytes.length));
    for (String pattern : kept) {
      DateTimeFormatter strict =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern.replace('y', 'u'))
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      assertTrue(strict.parse(new String(bytes, ISO_8859_1)).isSupported(ChronoField.EPOCH_DAY));
    }
    return kept;
  }

  private static byte[] padded(byte[] bytes) {
    return Arrays.copyOf(bytes, bytes.length + Bytes.PADDING);
  }

  private static Optional<Instant> instantOf(Matcher parts) {
    int offset =
        parts.group("sign") == null
            ? 0
            : Integer.parseInt(parts.group("sign") + 1)
                * (Integer.parseInt(parts.group("hours")) * 60
                    + Integer.parseInt(Objects.toString(parts.group("minutes"), "0")));
    try {
      return Optional.of(
          LocalDateTime.parse(
                  parts.group("date") + "T" + Objects.toString(parts.group("clock"), "00:00"))
              .minusMinutes(offset)
              .toInstant(ZoneOffset.UTC));
    } catch (DateTimeParseException notReal) {
      return Optional.empty();
    }
  }
}
