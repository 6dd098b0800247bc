package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.text.ParsePosition;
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
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The pattern argument of the recipe function {@code parse_timestamp}. The syntax is that of {@link
 * DateTimeFormatter}. Unlike that class, this one rejects ambiguous input, such as a zone name with
 * several meanings, instead of guessing.
 */
final class TimePattern {
  private static final Pattern WORD = Pattern.compile("\\p{Alpha}++");
  private static final Pattern QUOTED_OR_YEAR = Pattern.compile("'[^']*+'|y++|u++|Y++");

  /** The earliest year that a two-digit year can mean. As in POSIX, 69 is 1969 and 68 is 2068. */
  private static final int FIRST_SHORT_YEAR = 1969;

  /**
   * The unambiguous zone abbreviations, with their offsets in hours. Java's own parsing is not used
   * for these, because it takes an abbreviation to mean a region rather than a fixed offset. Java
   * reads PST in July as PDT, and BST as Bougainville time.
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

  record Parsed(LocalDateTime time, boolean inUtc) {}

  private final DateTimeFormatter format;

  TimePattern(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher part = QUOTED_OR_YEAR.matcher(pattern); part.find(); ) {
      String letters = part.group();
      if (!letters.startsWith("'") && letters.length() <= 2) {
        builder.appendPattern(pattern.substring(done, part.start()));
        builder.appendValueReduced(
            yearField(letters.charAt(0)), 2, letters.length() == 2 ? 2 : 4, FIRST_SHORT_YEAR);
        done = part.end();
      }
    }
    // Parse strictly, so that a date such as 30 February is rejected. In strict mode yyyy (year of
    // era) cannot be resolved without an era, so default the era to AD.
    format =
        builder
            .appendPattern(pattern.substring(done))
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  Parsed parse(Value source) {
    String text = Values.text(source, "parse_timestamp");
    try {
      TemporalAccessor parsed = format.parse(text);
      LocalDateTime local = LocalDate.from(parsed).atTime(timeOfDay(parsed, source));
      ZoneId zone = parsed.query(TemporalQueries.zone());
      if (zone == null) {
        return new Parsed(local, /* inUtc= */ false);
      }
      ZoneOffset offset =
          parsed.isSupported(ChronoField.OFFSET_SECONDS)
              ? ZoneOffset.from(parsed)
              : offsetOf(zone, local, text, source);
      return new Parsed(local.minusSeconds(offset.getTotalSeconds()), /* inUtc= */ true);
    } catch (DateTimeException e) {
      throw new StepFailure(
          "a string is not a real date and time in the pattern of parse_timestamp", source);
    }
  }

  private static TemporalField yearField(char letter) {
    return letter == 'y'
        ? ChronoField.YEAR_OF_ERA
        : letter == 'u' ? ChronoField.YEAR : WeekFields.of(Locale.ENGLISH).weekBasedYear();
  }

  private static LocalTime timeOfDay(TemporalAccessor parsed, Value source) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null
        && Stream.of(ChronoField.values())
            .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field))) {
      throw new StepFailure(
          "the pattern of parse_timestamp gives only part of a time; hh needs a, and HH does not",
          source);
    }
    return time == null ? LocalTime.MIDNIGHT : time;
  }

  /**
   * Returns the UTC offset of a parsed time whose text gives a zone but no offset. A region id such
   * as Asia/Tokyo uses that region's rules. Any other name must be in {@link #ABBREVIATIONS}.
   */
  private ZoneOffset offsetOf(ZoneId zone, LocalDateTime local, String text, Value source) {
    if (WORD.matcher(zone.getId()).matches()
        || !text.toUpperCase(Locale.ROOT).contains(zone.getId().toUpperCase(Locale.ROOT))) {
      return offsetOfAbbreviation(text)
          .orElseThrow(
              () ->
                  new StepFailure(
                      "a time names its zone in words, or by letters with several meanings such as BST; an offset or an id such as Asia/Tokyo is exact",
                      source));
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw new StepFailure(
          "a time "
              + (offsets.isEmpty() ? "does not exist" : "comes twice")
              + " in its zone, as the clocks change; only an offset can say which instant is meant",
          source);
    }
    return offsets.get(0);
  }

  /**
   * Finds a zone abbreviation such as PST in the text, and returns its UTC offset. Returns empty if
   * the text has none of {@link #ABBREVIATIONS}.
   *
   * <p>A word can look like an abbreviation without being one, like the "West" of "West Kazakhstan
   * Time". To check that a word is the whole zone name, this method replaces the word with "UTC"
   * and tests whether the text still parses.
   */
  private Optional<ZoneOffset> offsetOfAbbreviation(String text) {
    for (Matcher word = WORD.matcher(text); word.find(); ) {
      Integer hours = ABBREVIATIONS.get(word.group().toUpperCase(Locale.ROOT));
      if (hours != null
          && parses(text.substring(0, word.start()) + "UTC" + text.substring(word.end()))) {
        return Optional.of(ZoneOffset.ofHours(hours));
      }
    }
    return Optional.empty();
  }

  private boolean parses(String text) {
    ParsePosition position = new ParsePosition(0);
    return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
  }
}
