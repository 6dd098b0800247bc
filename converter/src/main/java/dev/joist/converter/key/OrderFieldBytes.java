package dev.joist.converter.key;

import dev.joist.converter.column.Form;
import dev.joist.converter.column.LeafValue;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.LenientTimestamps;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the value of one order-by field as bytes that sort as the values do. See {@link
 * OrderBytes}.
 */
final class OrderFieldBytes {

  // Strings that parse as times must sort chronologically, and other strings as text. To give a mix
  // of both one order, the first encoded byte puts each string in a group: text that sorts before
  // "0", then times, then all other text.
  private static final int BEFORE_TIMES = 0;
  static final int TIME = 1;
  private static final int AFTER_TIMES = 2;

  private static final int NANO_DIGITS_OF_MICRO = 3;

  private final FieldReader field;
  private final Type type;
  private final Form form;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  OrderFieldBytes(FieldPath field, Type.Struct schema) {
    this.field = new FieldReader(field);
    type = FieldReader.typeAt(schema, field);
    form = Form.of(type);
  }

  void write(Tape tape, int record, ByteSink out) {
    int token = field.find(tape, record);
    switch (form) {
      case BOOLEAN -> out.write(tape.tag(token));
      case INT64 -> Sortable.write(number.longOf(tape, token), out);
      case DOUBLE -> Sortable.write(number.doubleOf(tape, token), out);
      case DECIMAL -> Sortable.write(number.decimalOf(tape, token), (Type.Decimal) type, out);
      // Encode a timestamp only as precisely as its Parquet column stores it, since a later load
      // can compare new records only with the stored value.
      case TIME -> writeTime(timeAt(tape, token).epochMicros(), out);
      case NANO_TIME -> writeNanos(timeAt(tape, token).epochNanos(), out);
      case DATE, STRING -> writeString(tape, token, out);
      case JSON, STRUCT, LIST, MAP, ENTRIES, FOREIGN, SKIPPED -> {}
    }
  }

  /**
   * Appends the order-by value of a row that is already in the table. Null appends nothing, so it
   * sorts first.
   */
  void writeStored(@Nullable LeafValue value, ByteSink out) {
    if (value == null) {
      return;
    }
    switch (form) {
      case BOOLEAN, INT64, DOUBLE, DECIMAL -> Sortable.writeStored(value, out);
      case DATE -> writeTime(TimeUnit.DAYS.toMicros(value.integer()), out);
      case TIME -> writeTime(value.integer(), out);
      case NANO_TIME -> writeNanos(value.integer(), out);
      case STRING -> writeText(value.text(), out);
      case JSON, STRUCT, LIST, MAP, ENTRIES, FOREIGN, SKIPPED -> {}
    }
  }

  private TimeText timeAt(Tape tape, int token) {
    time.read(tape, token);
    return time;
  }

  private static void writeNanos(long nanos, ByteSink out) {
    writeTime(BigDecimal.valueOf(nanos, NANO_DIGITS_OF_MICRO), out);
  }

  private void writeString(Tape tape, int token, ByteSink out) {
    if ((time.read(tape, token) & (TimeText.TEXT | TimeText.FINE)) == 0) {
      writeTime(time.epochMicros(), out);
    } else {
      writeText(tape.text(token), out);
    }
  }

  private static void writeText(String text, ByteSink out) {
    BigDecimal micros = LenientTimestamps.microsOf(text).orElse(null);
    if (micros == null) {
      out.write(text.compareTo("0") < 0 ? BEFORE_TIMES : AFTER_TIMES);
      out.writeText(text);
    } else {
      writeTime(micros, out);
    }
  }

  private static void writeTime(BigDecimal micros, ByteSink out) {
    BigDecimal whole = micros.setScale(0, RoundingMode.FLOOR);
    writeTime(whole.longValueExact(), out);
    // A fraction of a microsecond follows as text, such as ".25". A whole number adds nothing.
    out.writeText(micros.subtract(whole).stripTrailingZeros().toPlainString().substring(1));
  }

  private static void writeTime(long micros, ByteSink out) {
    out.write(TIME);
    Sortable.write(micros, out);
  }
}
