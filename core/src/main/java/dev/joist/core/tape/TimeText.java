package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Year;
import java.util.Arrays;

/**
 * Reads dates and times from their bytes. One instance is used for string after string, and
 * allocates nothing.
 */
public final class TimeText {
  // The forms are single bits, so that the forms seen in a field can be gathered in one int.
  /** Not a date or time, or one that microseconds cannot hold. */
  public static final int TEXT = 1;

  public static final int DATE = 2;
  public static final int LOCAL = 4;
  public static final int UTC = 8;

  /** A time with an offset other than {@code Z} and {@code +00:00}. */
  public static final int OFFSET = 16;

  /** Added to a time's form if a space stands in place of the {@code T}. */
  public static final int SPACED = 32;

  /** Added to a time's form if it has a small t or z, or zeros after the microseconds. */
  public static final int UNUSUAL = 64;

  private static final int DATE_LENGTH = "2026-03-01".length();
  private static final int TIME_LENGTH = "2026-03-01T10:00:00".length();
  private static final int OFFSET_LENGTH = "+00:00".length();
  private static final int FRACTION_DIGITS = 6;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int DAYS_FROM_YEAR_1_TO_1970 = 719_162;
  private static final int[] DAYS_BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };

  /** So negative that any sum or small multiple that takes it in stays negative. */
  private static final int NOT_DIGITS = -100_000;

  // Neighbouring values mostly share their date, so the last one is kept with its spelling.
  private long dateHead;
  private int dayOfMonth = NOT_DIGITS;
  private int epochDay;
  private long microOfDay;

  /** Reads the {@link Tape#STRING} at {@code token}, and returns its form. */
  public int read(Tape tape, int token) {
    return read(tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  /** Reads a Java string, and returns its form. */
  public int read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return read(Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length);
  }

  /** Reads a slice of a padded buffer, and returns its form. */
  public int read(byte[] text, int start, int length) {
    if (length < DATE_LENGTH || !readDate(text, start)) {
      return TEXT;
    }
    if (length == DATE_LENGTH) {
      microOfDay = 0;
      return DATE;
    }
    byte separator = text[start + DATE_LENGTH];
    if (length < TIME_LENGTH || (separator != 'T' && separator != ' ' && separator != 't')) {
      return TEXT;
    }
    int form = readTime(text, start + DATE_LENGTH + 1, start + length);
    return separator == 'T' || form == TEXT ? form : form | (separator == ' ' ? SPACED : UNUSUAL);
  }

  /** Returns the days from 1970 to the date last read. */
  public int epochDay() {
    return epochDay;
  }

  /** Returns the microseconds from 1970 to the time last read, less its offset. */
  public long epochMicros() {
    return epochDay * SECONDS_PER_DAY * MICROS_PER_SECOND + microOfDay;
  }

  private boolean readDate(byte[] text, int at) {
    long head = Bytes.word(text, at);
    int day = twoDigits(text, at + 8);
    if (day < 1) {
      return false;
    }
    if (head == dateHead && day == dayOfMonth) {
      return true;
    }
    int year = twoDigits(text, at) * 100 + twoDigits(text, at + 2);
    int month = twoDigits(text, at + 5);
    if (text[at + 4] != '-' || text[at + 7] != '-' || year < 1 || month < 1 || month > 12) {
      return false;
    }
    int leapDay = Year.isLeap(year) ? 1 : 0;
    int dayOfYear = DAYS_BEFORE_MONTH[month - 1] + (month > 2 ? leapDay : 0) + day - 1;
    if (dayOfYear >= DAYS_BEFORE_MONTH[month] + (month >= 2 ? leapDay : 0)) {
      return false;
    }
    int years = year - 1;
    int daysBeforeYear = years * 365 + years / 4 - years / 100 + years / 400;
    epochDay = daysBeforeYear + dayOfYear - DAYS_FROM_YEAR_1_TO_1970;
    dateHead = head;
    dayOfMonth = day;
    return true;
  }

  private int readTime(byte[] text, int at, int end) {
    int minutes = hoursAndMinutes(text, at);
    int second = twoDigits(text, at + 6);
    if (minutes < 0 || text[at + 5] != ':' || second < 0 || second > 59) {
      return TEXT;
    }
    microOfDay = (minutes * 60L + second) * MICROS_PER_SECOND;
    at += "10:00:00".length();
    if (at < end && text[at] == '.') {
      int first = ++at;
      int micros = 0;
      for (; at < end && at - first < FRACTION_DIGITS && isDigit(text[at]); at++) {
        micros = micros * 10 + text[at] - '0';
      }
      if (at == first) {
        return TEXT;
      }
      for (int digits = at - first; digits < FRACTION_DIGITS; digits++) {
        micros *= 10;
      }
      microOfDay += micros;
      if (at < end && text[at] == '0') {
        return readZoneAfterZeros(text, at, end);
      }
    }
    return readZone(text, at, end);
  }

  private int readZoneAfterZeros(byte[] text, int at, int end) {
    while (at < end && text[at] == '0') {
      at++;
    }
    int form = readZone(text, at, end);
    return form == TEXT ? TEXT : form | UNUSUAL;
  }

  private int readZone(byte[] text, int at, int end) {
    if (at == end) {
      return LOCAL;
    }
    if (text[at] == 'Z' || text[at] == 'z') {
      return at + 1 != end ? TEXT : text[at] == 'Z' ? UTC : UTC | UNUSUAL;
    }
    int minutes = end - at == OFFSET_LENGTH ? hoursAndMinutes(text, at + 1) : NOT_DIGITS;
    if (minutes < 0 || (text[at] != '+' && text[at] != '-')) {
      return TEXT;
    }
    microOfDay -= (text[at] == '+' ? minutes : -minutes) * 60L * MICROS_PER_SECOND;
    return minutes == 0 && text[at] == '+' ? UTC : OFFSET;
  }

  /** Reads {@code 10:30} as minutes; negative if it is no such thing. */
  private static int hoursAndMinutes(byte[] text, int at) {
    int hour = twoDigits(text, at);
    int minute = twoDigits(text, at + 3);
    return text[at + 2] != ':' || hour > 23 || minute > 59 ? NOT_DIGITS : hour * 60 + minute;
  }

  private static int twoDigits(byte[] text, int at) {
    return isDigit(text[at]) && isDigit(text[at + 1])
        ? (text[at] - '0') * 10 + text[at + 1] - '0'
        : NOT_DIGITS;
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
