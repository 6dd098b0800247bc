package dev.joist.core.tape;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Recognises common date and time formats other than ISO 8601, such as {@code M/d/yyyy}, so that a
 * report can suggest the pattern that parses a field. Each such format is called a spelling. A set
 * of spellings is a long with one bit for each.
 */
public final class TimeSpellings {
  /**
   * The set of all spellings. To find the spellings that fit all of a field's strings, start with
   * this set and pass it through {@code keep} once for each string.
   */
  public static final long ALL = -1;

  private static final List<String> DATES =
      List.of(
          "d.M.yyyy",
          "M/d/yyyy",
          "d/M/yyyy",
          "M-d-yyyy",
          "d-M-yyyy",
          "yyyy/M/d",
          "MMM d, yyyy",
          "MMM d yyyy",
          "d MMM yyyy",
          "d-MMM-yyyy");
  private static final List<String> CLOCKS =
      List.of("", " H:mm", " H:mm:ss", " h:mm a", " h:mm:ss a");
  private static final List<String> OTHERS =
      List.of(
          "EEE MMM dd HH:mm:ss xx yyyy",
          "EEE MMM dd HH:mm:ss z yyyy",
          "EEE, d MMM yyyy HH:mm:ss xx",
          "EEE, d MMM yyyy HH:mm:ss z",
          "dd/MMM/yyyy:HH:mm:ss xx",
          "yyyy/M/d H:mm:ss xx",
          "yyyy-MM-dd HH:mm",
          "yyyy-MM-dd'T'HH:mm",
          "yyyy-MM-dd'T'HH:mmXXX",
          "yyyy-MM-dd HH:mm:ss,SSS",
          "yyyyMMdd'T'HHmmssXXX");
  private static final List<String> PATTERNS = allPatterns();
  private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
  private static final String WEEKDAYS = "MonTueWedThuFriSatSun";
  private static final int SHORTEST = "1.1.2026".length();
  private static final int LONGEST = "Thu, 31 Dec 2026 10:00:00 +0000".length();
  private static final int MOST_OFFSET_HOURS = 14;

  // The string being matched, the position in it, and the parts of the date read so far.
  private byte[] text = new byte[0];
  private int at;
  private int end;
  private int year;
  private int month;
  private int day;
  private int weekday;

  /** Returns the {@link DateTimeFormatter} pattern of each spelling in a set. */
  public static List<String> patterns(long set) {
    return IntStream.range(0, PATTERNS.size())
        .filter(bit -> (set >>> bit & 1) != 0)
        .mapToObj(PATTERNS::get)
        .toList();
  }

  /**
   * Returns the spellings of {@code set} under which this text is a valid date or time. The array
   * must have {@link Bytes#PADDING} spare bytes after its data.
   */
  public long keep(long set, byte[] text, int start, int length) {
    if (set == 0
        || length < SHORTEST
        || length > LONGEST
        || !mayBeATime(text, start, start + length)) {
      return 0;
    }
    this.text = text;
    end = start + length;
    long kept = 0;
    for (long rest = set & ((1L << PATTERNS.size()) - 1); rest != 0; rest &= rest - 1) {
      at = start;
      kept |= matches(PATTERNS.get(Long.numberOfTrailingZeros(rest))) ? Long.lowestOneBit(rest) : 0;
    }
    return kept;
  }

  /** Like {@link #keep(long, byte[], int, int)}, for a string token of a {@link Tape}. */
  public long keep(long set, Tape tape, int token) {
    return keep(set, tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  /**
   * Returns whether the text might be a date, judged by a four-digit year and at least two
   * separators. Most strings fail this quick test, before any pattern is tried.
   */
  private static boolean mayBeATime(byte[] text, int start, int end) {
    int separators = text[start + "20260301".length()] == 'T' ? 2 : 0;
    boolean hasYear = false;
    for (int i = start, digits = 0; i < end; i++) {
      digits = text[i] >= '0' && text[i] <= '9' ? digits + 1 : 0;
      hasYear |= digits == "2026".length();
      separators += text[i] == ' ' || (text[i] >= '-' && text[i] <= '/') ? 1 : 0;
    }
    return hasYear && separators >= 2 && text[start] <= 'Z';
  }

  private boolean matches(String pattern) {
    weekday = 0;
    for (int i = 0, count; i < pattern.length(); i += count) {
      char letter = pattern.charAt(i);
      count = 1;
      while (i + count < pattern.length() && pattern.charAt(i + count) == letter) {
        count++;
      }
      if (!take(letter, count)) {
        return false;
      }
    }
    return at == end
        && day <= Month.of(month).length(Year.isLeap(year))
        && (weekday == 0 || weekday == LocalDate.of(year, month, day).getDayOfWeek().getValue());
  }

  /**
   * Reads the text for one pattern letter repeated {@code count} times, such as {@code yyyy}, and
   * returns whether it matched.
   */
  private boolean take(char letter, int count) {
    switch (letter) {
      case 'y' -> year = number(count, 1, 9_999);
      case 'M' -> month = count == "MMM".length() ? name(MONTHS) : number(count, 1, 12);
      case 'd' -> day = number(count, 1, 31);
      case 'E' -> weekday = name(WEEKDAYS);
      case 'H' -> number(count, 0, 23);
      case 'h' -> number(count, 1, 12);
      case 'm', 's' -> number(count, 0, 59);
      case 'S' -> number(count, 0, 999);
      case 'a' -> require(skip("AM") || skip("PM") || skip("am") || skip("pm"));
      case 'z' -> require(skip("UTC") || skip("GMT"));
      case 'x' -> offset("");
      case 'X' -> {
        if (!skip("Z")) {
          offset(":");
        }
      }
      case '\'' -> {}
      default -> require(at < end && text[at++] == letter);
    }
    return at <= end;
  }

  private void offset(String separator) {
    require(skip("+") || skip("-"));
    number(2, 0, MOST_OFFSET_HOURS);
    require(skip(separator));
    number(2, 0, 59);
  }

  /**
   * Reads a number of exactly {@code digits} digits, or of one or two if {@code digits} is 1. The
   * match fails unless the number is between {@code least} and {@code most}.
   */
  private int number(int digits, int least, int most) {
    int first = at;
    int value = 0;
    for (;
        at < end && at - first < Math.max(digits, 2) && text[at] >= '0' && text[at] <= '9';
        at++) {
      value = value * 10 + text[at] - '0';
    }
    require(at - first >= digits && value >= least && value <= most);
    return value;
  }

  /**
   * Reads one of the three-letter names that are concatenated in {@code names}, and returns its
   * position, counted from 1.
   */
  private int name(String names) {
    for (int i = 0; i < names.length() && at + 3 <= end; i += 3) {
      if (text[at] == names.charAt(i)
          && text[at + 1] == names.charAt(i + 1)
          && text[at + 2] == names.charAt(i + 2)) {
        at += 3;
        return i / 3 + 1;
      }
    }
    require(false);
    return 0;
  }

  private boolean skip(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i >= end || text[at + i] != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  /**
   * Fails the current match if the condition is false. Failure is recorded by moving {@code at}
   * past the end of the text, so that later reads consume nothing.
   */
  private void require(boolean holds) {
    at = holds ? at : end + 1;
  }

  private static List<String> allPatterns() {
    List<String> patterns = new ArrayList<>(OTHERS);
    for (String date : DATES) {
      for (String clock : CLOCKS) {
        patterns.add(date + clock);
      }
    }
    return List.copyOf(patterns);
  }
}
