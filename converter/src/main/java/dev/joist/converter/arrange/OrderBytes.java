package dev.joist.converter.arrange;

import static java.util.Objects.requireNonNullElse;

import dev.joist.converter.column.Form;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the value that orders a record, as bytes that compare the way the values do. */
public final class OrderBytes {
  /** A time that no timestamp column takes: it is finer than microseconds, or loosely spelled. */
  private static final Pattern OTHER_TIME =
      Pattern.compile(
          "(?<minute>\\d{4}-\\d\\d-\\d\\d[Tt ]\\d\\d:\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d++))?)?"
              + " ?(?:[Zz]|UTC|(?<hours>[-+]\\d\\d)(?::?(?<minutes>\\d\\d))?)?");

  // Among strings, the times stand together where their first digit would put them.
  private static final int BEFORE_TIMES = 0;
  private static final int TIME = 1;
  private static final int AFTER_TIMES = 2;

  private final @Nullable FieldReader field;
  private final Type type;
  private final Form form;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  /** Creates a writer for a field; without one it writes nothing, so that all records tie. */
  public OrderBytes(@Nullable FieldPath field, Type.Struct schema) {
    this.field = field == null ? null : new FieldReader(field);
    type = Optional.ofNullable(field).flatMap(schema::at).orElse(Type.Scalar.JSON);
    form = Form.of(type);
  }

  static boolean takes(Type type) {
    return type.form() == Type.Form.LEAF && type != Type.Scalar.JSON;
  }

  public void write(Tape tape, int record, ByteSink out) {
    int token = field == null ? -1 : field.find(tape, record);
    switch (form) {
      case BOOLEAN -> out.write(tape.tag(token));
      case INT64 -> writeSigned(number.longOf(tape, token), out);
      case DOUBLE -> {
        long bits = Double.doubleToLongBits(number.doubleOf(tape, token) + 0.0);
        writeSigned(bits < 0 ? bits ^ Long.MAX_VALUE : bits, out);
      }
      case DECIMAL -> {
        BigInteger digits =
            number
                .decimalOf(tape, token)
                .movePointRight(((Type.Decimal) type).scale())
                .toBigIntegerExact();
        writeSigned(digits.shiftRight(Long.SIZE).longValue(), out);
        out.writeWord(Long.reverseBytes(digits.longValue()));
      }
      case DATE, TIME, STRING -> writeString(tape, token, out);
      case JSON, STRUCT, LIST, MAP, ENTRIES, SKIPPED -> {}
    }
  }

  private void writeString(Tape tape, int token, ByteSink out) {
    if (time.read(tape, token) != TimeText.TEXT) {
      writeTime("", out);
      return;
    }
    byte[] text = tape.textArray(token);
    int start = tape.textStart(token);
    int first = tape.textLength(token) == 0 ? 0 : text[start] & 0xFF;
    if (first < '0' || first > '9' || !writeOtherTime(tape.text(token), out)) {
      out.write(first < '0' ? BEFORE_TIMES : AFTER_TIMES);
      out.write(text, start, tape.textLength(token));
    }
  }

  private boolean writeOtherTime(String text, ByteSink out) {
    Matcher parts = OTHER_TIME.matcher(text);
    if (!parts.matches()) {
      return false;
    }
    String second = requireNonNullElse(parts.group("second"), "00");
    String digits = requireNonNullElse(parts.group("fraction"), "") + "000000";
    String zone =
        requireNonNullElse(parts.group("hours"), "+00")
            + ":"
            + requireNonNullElse(parts.group("minutes"), "00");
    // A leap second comes after every digit of the second before it.
    boolean leap = second.equals("60");
    if (time.read(
            parts.group("minute")
                + (leap ? ":59.999999" : ":" + second + "." + digits.substring(0, 6))
                + zone)
        == TimeText.TEXT) {
      return false;
    }
    writeTime((leap ? ":" + digits : digits.substring(6)).replaceFirst("(?<!0)0++$", ""), out);
    return true;
  }

  private void writeTime(String finerDigits, ByteSink out) {
    out.write(TIME);
    writeSigned(time.epochMicros(), out);
    out.writeText(finerDigits);
  }

  private static void writeSigned(long value, ByteSink out) {
    out.writeWord(Long.reverseBytes(value ^ Long.MIN_VALUE));
  }
}
