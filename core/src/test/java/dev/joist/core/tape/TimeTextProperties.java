package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TimeTextProperties {
  private static final List<String> ZONES =
      List.of(
          "", "Z", "z", "+00:00", "-00:00", "+0000", "+00", " UTC", " +0000", "-05:30", "-0530",
          "+14", " -07:00", "+5", "+05:3", " GMT", "UTC", "+2400", " ");

  @Property(seed = "1", tries = 50)
  void parsedDatesAndTimesAgreeWithJavaTime(@ForAll long seed) {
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
              "%s%02d:%02d:%02d",
              "Tt ".charAt(random.nextInt(3)),
              random.nextInt(25),
              random.nextInt(61),
              random.nextInt(61));
      String fraction =
          (random.nextBoolean() ? ".98765432101" : ".12000000001").substring(0, random.nextInt(13));
      NumberAndTimeFuzz.checkTime(date.getBytes(UTF_8));
      NumberAndTimeFuzz.checkTime(
          (date + clock + fraction + ZONES.get(random.nextInt(ZONES.size()))).getBytes(UTF_8));
    }
  }

  @Property(seed = "2", tries = 100)
  void aTimePatternMatchesWhatJavaFormatsAndOnlyWhatJavaParses(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> patterns = TimeSpellings.patterns(TimeSpellings.ALL);
    for (String pattern : patterns) {
      ZoneId zone =
          pattern.contains("z") ? ZoneId.of("UTC") : ZoneOffset.ofHours(random.nextInt(-12, 13));
      byte[] text =
          DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
              .format(Instant.ofEpochSecond(random.nextInt()).atZone(zone))
              .getBytes(UTF_8);
      assertTrue(NumberAndTimeFuzz.checkSpellings(text).contains(pattern), pattern);
      for (int i = 0; i < 5; i++) {
        text[random.nextInt(text.length)] = (byte) "0123459 :/-.aM".charAt(random.nextInt(14));
        NumberAndTimeFuzz.checkSpellings(text);
      }
    }
  }
}
