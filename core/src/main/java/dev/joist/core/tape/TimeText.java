package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Year;
import java.util.Arrays;

/**
 * Parses ISO 8601 dates and times from their bytes. Each {@code read} returns the text's form: one
 * of {@link #TEXT}, {@link #DATE}, {@link #LOCAL}, {@link #UTC} and {@link #OFFSET}, plus flags
 * such as {@link #LOOSE}. One instance is reused for many strings, and reading bytes allocates
 * nothing.
 */
public final class TimeText {
  // Each form from TEXT to OFFSET is a single bit, so a caller can OR together the forms of all the
  // values of a JSON field.
  /** Not a date or time. */
  public static final int TEXT = 1;

  public static final int DATE = 2;
  public static final int LOCAL = 4;
  public static final int UTC = 8;

  /**
   * A time with an offset other than UTC's. This includes {@code -00:00}, which in RFC 3339 means
   * that the local offset is unknown.
   */
  public static final int OFFSET = 16;

  /**
   * A flag for a spelling outside RFC 3339, such as a space for the T, {@code +0000}, or {@code
   * UTC}.
   */
  public static final int LOOSE = 32;

  /**
   * A flag for a time with a nonzero digit in the 7th to 9th decimal place, which a microsecond
   * timestamp would lose.
   */
  public static final int NANOS = 64;

  /** A flag for a time with a nonzero digit after the 9th decimal place. */
  public static final int BELOW_NANOS = 128;

  /**
   * A flag for a time outside the years 1678 to 2261. Those are the whole years that a 64-bit
   * nanosecond timestamp can hold.
   */
  public static final int FAR = 256;

  /** Both flags for digits that a microsecond timestamp would lose. */
  public static final int FINE = NANOS | BELOW_NANOS;

  public static final int FIRST_NANO_YEAR = 1678;
  public static final int LAST_NANO_YEAR = 2261;

  private static final int DATE_LENGTH = "2026-03-01".length();
  private static final int TIME_LENGTH = "2026-03-01T10:00:00".length();

  private static final int MICRO_DIGITS = 6;
  private static final int NANOS_PER_MICRO = 1_000;
  private static final int[] NANOS_OF_DIGIT = {100, 10, 1};
  private static final int[] MICROS_OF_DIGIT = {0, 100_000, 10_000, 1_000, 100, 10, 1};
  private static final long MIDNIGHT = Bytes.word("00:00:00".getBytes(UTF_8), 0);

  /**
   * A constant for range-checking all the digits of a time such as 10:00:00 with one addition. The
   * time is held in a long, with one digit's value in each byte and 0 for each colon. Adding this
   * constant sets the high bit of any byte that exceeds its maximum. The maximums are the digits of
   * 29:59:59.
   */
  private static final long OVER_CLOCK =
      ~Bytes.HIGH_BITS - (Bytes.word("29:59:59".getBytes(UTF_8), 0) ^ MIDNIGHT);

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int DAYS_FROM_YEAR_1_TO_1970 = 719_162;
  private static final int[] DAYS_BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };

  /**
   * What {@link #twoDigits} and its callers return for invalid text. The value is so far below zero
   * that arithmetic such as {@code hour * 60 + minute} stays negative, so one check at the end is
   * enough.
   */
  private static final int NOT_DIGITS = -100_000;

  // Consecutive values mostly share their date, so the last date is cached. dateHead is its first
  // eight bytes, such as "2026-03-".
  private long dateHead;
  private int dayOfMonth = NOT_DIGITS;
  private int epochDay;
  private int far;
  private long microOfDay;
  private int nanoOfMicro;

  /** Reads the {@link Tape#STRING} at {@code token}, and returns its form. */
  public int read(Tape tape, int token) {
    return read(tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  /** Reads a Java string, and returns its form. */
  public int read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return read(Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length);
  }

  /**
   * Reads a slice of an array that has {@link Bytes#PADDING} spare bytes after its data, and
   * returns the slice's form.
   */
  public int read(byte[] text, int start, int length) {
    if (length < DATE_LENGTH || text[start + "2026".length()] != '-' || !readDate(text, start)) {
      return TEXT;
    }
    nanoOfMicro = 0;
    if (length == DATE_LENGTH) {
      microOfDay = 0;
      return DATE;
    }
    byte separator = text[start + DATE_LENGTH];
    if (length < TIME_LENGTH || (separator != 'T' && separator != ' ' && separator != 't')) {
      return TEXT;
    }
    int form = readTime(text, start + DATE_LENGTH + 1, start + length);
    return form == TEXT ? TEXT : form | far | (separator == ' ' ? LOOSE : 0);
  }

  /** Returns the days from 1970 to the date last read. */
  public int epochDay() {
    return epochDay;
  }

  /**
   * Returns the time last read as whole microseconds since 1970-01-01T00:00Z. A time without an
   * offset is taken as UTC.
   */
  public long epochMicros() {
    return epochDay * SECONDS_PER_DAY * MICROS_PER_SECOND + microOfDay;
  }

  /** Returns the nanoseconds that {@link #epochMicros} leaves out. */
  public int nanoOfMicro() {
    return nanoOfMicro;
  }

  /** Like {@link #epochMicros}, in nanoseconds, for a time that is not {@link #FAR}. */
  public long epochNanos() {
    return epochMicros() * NANOS_PER_MICRO + nanoOfMicro;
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
    if (text[at + 7] != '-' || year < 1 || month < 1 || month > 12) {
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
    far = year < FIRST_NANO_YEAR || year > LAST_NANO_YEAR ? FAR : 0;
    dateHead = head;
    dayOfMonth = day;
    return true;
  }

  private int readTime(byte[] text, int at, int end) {
    // The eight bytes of a time such as 10:00:00 fit in one long. The XOR turns each digit into its
    // value, and each colon into zero.
    long clock = Bytes.word(text, at) ^ MIDNIGHT;
    if (((clock + OVER_CLOCK | clock) & Bytes.HIGH_BITS) != 0) {
      return TEXT;
    }
    long pairs = clock * 10 + (clock >>> Byte.SIZE);
    long hour = pairs & 0xFF;
    if (hour > 23) {
      return TEXT;
    }
    microOfDay =
        (hour * 3_600 + (pairs >>> 24 & 0xFF) * 60 + (pairs >>> 48 & 0xFF)) * MICROS_PER_SECOND;
    at += "10:00:00".length();
    if (at < end && text[at] == '.') {
      long word = Bytes.word(text, ++at);
      int digits = Math.min(Digits.leading(word), Math.min(end - at, MICRO_DIGITS));
      if (digits == 0) {
        return TEXT;
      }
      microOfDay += Digits.append(0, word, digits) * MICROS_OF_DIGIT[digits];
      at += digits;
      if (at < end && isDigit(text[at])) {
        return readFineDigits(text, at, end);
      }
    }
    return readZone(text, at, end);
  }

  private int readFineDigits(byte[] text, int at, int end) {
    int fine = 0;
    for (int digit = 0; at < end && isDigit(text[at]); digit++, at++) {
      if (text[at] != '0' && digit < NANOS_OF_DIGIT.length) {
        nanoOfMicro += (text[at] - '0') * NANOS_OF_DIGIT[digit];
        fine |= NANOS;
      } else if (text[at] != '0') {
        fine |= BELOW_NANOS;
      }
    }
    int form = readZone(text, at, end);
    return form == TEXT ? TEXT : form | fine;
  }

  private int readZone(byte[] text, int at, int end) {
    if (at == end) {
      return LOCAL;
    }
    if (text[at] == 'Z' || text[at] == 'z') {
      return at + 1 == end ? UTC : TEXT;
    }
    if (text[at] != ' ') {
      return readOffset(text, at, end);
    }
    boolean named =
        end - at == " UTC".length()
            && text[at + 1] == 'U'
            && text[at + 2] == 'T'
            && text[at + 3] == 'C';
    int form = named ? UTC : readOffset(text, at + 1, end);
    return form == TEXT ? TEXT : form | LOOSE;
  }

  /** Reads {@code +05:30}, {@code +0530} or {@code +05}. */
  private int readOffset(byte[] text, int at, int end) {
    int length = end - at;
    int minutes =
        length == "+05:30".length()
            ? hoursAndMinutes(text, at + 1)
            : length == "+0530".length()
                ? minutes(twoDigits(text, at + 1), twoDigits(text, at + 3))
                : length == "+05".length() ? minutes(twoDigits(text, at + 1), 0) : NOT_DIGITS;
    if (minutes < 0 || (text[at] != '+' && text[at] != '-')) {
      return TEXT;
    }
    microOfDay -= (text[at] == '+' ? minutes : -minutes) * 60L * MICROS_PER_SECOND;
    return (minutes == 0 && text[at] == '+' ? UTC : OFFSET)
        | (length == "+05:30".length() ? 0 : LOOSE);
  }

  /**
   * Reads text such as {@code 10:30} as a number of minutes. Returns a negative number if the text
   * is invalid.
   */
  private static int hoursAndMinutes(byte[] text, int at) {
    return text[at + 2] == ':' ? minutes(twoDigits(text, at), twoDigits(text, at + 3)) : NOT_DIGITS;
  }

  private static int minutes(int hour, int minute) {
    return hour > 23 || minute > 59 ? NOT_DIGITS : hour * 60 + minute;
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
