package dev.joist.converter.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Encodes a value for comparison before the type of its column is known. It is not thread-safe.
 *
 * <p>Whether two values are equal can depend on that type. {@code 10:00:00Z} and {@code
 * 10:00:00.0Z} are one timestamp, but two strings. So a value has two parts. Its <em>key</em> is
 * the same for all values that any type could make equal. Its <em>detail</em> tells those apart,
 * and {@link Precision} says whether it counts. Most values have no detail.
 */
final class ValueBytes {
  /** The first byte of a key. Values with different tags are never equal. */
  enum Tag {
    FALSE('f'),
    TRUE('t'),
    NUMBER('n'),
    TEXT('s'),
    DATE('d'),
    LOCAL_TIME('l'),
    INSTANT('i'),
    JSON('j');
    private final char code;

    Tag(char code) {
      this.code = code;
    }
  }

  private static final Map<Character, Tag> TAGS =
      Stream.of(Tag.values()).collect(Collectors.toMap(tag -> tag.code, tag -> tag));

  /**
   * No two decimals with this many digits have the same nearest double, within {@link
   * #SAFE_MAGNITUDE}.
   */
  private static final int SAFE_DIGITS = 15;

  private static final int SAFE_MAGNITUDE = 300;
  private static final long EXACT_INTEGERS = 1L << 53;

  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  /**
   * Appends the key of a value that is not null to {@code key}, and its detail, after its length,
   * to {@code details}.
   */
  void write(Tape tape, int token, ByteSink key, ByteSink details) {
    switch (tape.kind(token)) {
      case NUMBER -> {
        // Adding zero turns -0.0 into 0.0.
        writeKey(Tag.NUMBER, Double.doubleToLongBits(number.doubleOf(tape, token) + 0.0), key);
        String digits = exactDigits(tape, token);
        Varints.write(digits.length(), details);
        if (!digits.isEmpty()) {
          details.writeText(digits);
        }
      }
      case STRING -> writeString(tape, token, key, details);
      case OBJECT, LIST -> {
        byte[] json = JsonText.of(tape, token).getBytes(UTF_8);
        key.write(Tag.JSON.code);
        Varints.write(json.length, key);
        key.write(json);
        details.write(0);
      }
      case BOOLEAN, NULL -> {
        key.write((tape.tag(token) == Tape.TRUE ? Tag.TRUE : Tag.FALSE).code);
        details.write(0);
      }
    }
  }

  /**
   * One value, decoded from its key and detail. {@code number} is set for a number, and {@code
   * text} for any other value.
   */
  record Decoded(Tag tag, double number, String text) {
    /** Returns the value as a report quotes it. */
    String excerpt() {
      byte[] bytes = text.getBytes(UTF_8);
      String start = JsonText.excerpt(bytes, 0, bytes.length);
      return switch (tag) {
        case TEXT, DATE, LOCAL_TIME, INSTANT -> '"' + start + '"';
        case FALSE, TRUE, NUMBER, JSON -> start;
      };
    }
  }

  /** Reads the next value from a key and its details. */
  static Decoded read(Varints key, Varints details) {
    Tag tag = requireNonNull(TAGS.get((char) key.next()));
    String detail = details.nextText();
    return switch (tag) {
      case FALSE, TRUE -> new Decoded(tag, 0, String.valueOf(tag == Tag.TRUE));
      case TEXT, JSON -> new Decoded(tag, 0, key.nextText());
      case DATE, LOCAL_TIME, INSTANT -> {
        key.nextWord();
        yield new Decoded(tag, 0, detail);
      }
      case NUMBER -> {
        double value = Double.longBitsToDouble(key.nextWord());
        boolean isWhole = value == Math.rint(value) && Math.abs(value) <= EXACT_INTEGERS;
        yield new Decoded(
            tag,
            value,
            !detail.isEmpty()
                ? detail
                : isWhole ? Long.toString((long) value) : Double.toString(value));
      }
    };
  }

  private void writeString(Tape tape, int token, ByteSink key, ByteSink details) {
    int form = time.read(tape, token);
    ByteSink textTaker = details;
    if (form == TimeText.TEXT) {
      key.write(Tag.TEXT.code);
      details.write(0);
      textTaker = key;
    } else {
      writeKey(
          form == TimeText.DATE
              ? Tag.DATE
              : (form & TimeText.LOCAL) != 0 ? Tag.LOCAL_TIME : Tag.INSTANT,
          time.epochMicros(),
          key);
    }
    Varints.write(tape.textLength(token), textTaker);
    textTaker.writePadded(tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  private static void writeKey(Tag tag, long word, ByteSink key) {
    key.write(tag.code);
    key.writeWord(word);
  }

  /**
   * Returns the one spelling of a number's exact value, or nothing if its nearest double already
   * identifies it.
   */
  private String exactDigits(Tape tape, int token) {
    if (tape.tag(token) == Tape.INTEGER
        ? -EXACT_INTEGERS <= tape.integer(token) && tape.integer(token) <= EXACT_INTEGERS
        : NumberText.isPlainWithin(tape, token, SAFE_DIGITS, SAFE_DIGITS)) {
      return "";
    }
    if (tape.tag(token) == Tape.NUMBER
        && (!number.read(tape, token).isFinite()
            || number.integerDigits() + number.scale() > 2 * Limits.NUMBER_LENGTH)) {
      return tape.text(token);
    }
    BigDecimal exact = number.decimalOf(tape, token).stripTrailingZeros();
    boolean isShort =
        exact.precision() <= SAFE_DIGITS && Math.abs(exact.scale()) < SAFE_MAGNITUDE - SAFE_DIGITS;
    boolean isSmallInteger =
        exact.scale() <= 0 && exact.abs().compareTo(BigDecimal.valueOf(EXACT_INTEGERS)) <= 0;
    return isShort || isSmallInteger ? "" : exact.toPlainString();
  }
}
