package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TimeTextProperties {
  private final TimeText time = new TimeText();

  @Property(seed = "1", tries = 50)
  void agreesWithJavaTime(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 1_000; i++) {
      String date =
          String.format(
              Locale.ROOT,
              "%04d-%02d-%02d",
              random.nextInt(1, 10_000),
              random.nextInt(14),
              random.nextInt(33));
      String clock =
          String.format(
              Locale.ROOT,
              "T%02d:%02d:%02d",
              random.nextInt(25),
              random.nextInt(61),
              random.nextInt(61));
      String text =
          date
              + clock
              + ".987654".substring(0, random.nextInt(2, 8))
              + (random.nextBoolean() ? "Z" : "-05:30");
      int form = read(text);
      try {
        Instant instant = OffsetDateTime.parse(text).toInstant();
        assertEquals(text.endsWith("Z") ? TimeText.UTC : TimeText.OFFSET, form, text);
        assertEquals(
            instant.getEpochSecond() * 1_000_000 + microsOf(instant), time.epochMicros(), text);
        assertEquals(TimeText.DATE, read(date));
        assertEquals(LocalDate.parse(date).toEpochDay(), time.epochDay());
      } catch (DateTimeParseException notATime) {
        assertEquals(TimeText.TEXT, form, text);
      }
    }
  }

  private static int microsOf(Instant instant) {
    return instant.get(java.time.temporal.ChronoField.MICRO_OF_SECOND);
  }

  private int read(String text) {
    return time.read(
        Arrays.copyOf(text.getBytes(UTF_8), text.length() + Bytes.PADDING), 0, text.length());
  }
}
