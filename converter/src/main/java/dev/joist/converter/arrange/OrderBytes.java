package dev.joist.converter.arrange;

import dev.joist.converter.column.Form;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Moments;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Writes the value that orders a record, as bytes that compare the way the values do. */
public final class OrderBytes {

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
    type = field == null ? Type.Scalar.JSON : Layout.typeAt(schema, field);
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
      case DATE, TIME, NANO_TIME, STRING -> writeString(tape, token, out);
      case JSON, STRUCT, LIST, MAP, ENTRIES, SKIPPED -> {}
    }
  }

  private void writeString(Tape tape, int token, ByteSink out) {
    if ((time.read(tape, token) & (TimeText.TEXT | TimeText.FINE)) == 0) {
      out.write(TIME);
      writeSigned(time.epochMicros(), out);
      return;
    }
    String text = tape.text(token);
    BigDecimal micros = Moments.microsOf(text).orElse(null);
    if (micros == null) {
      out.write(text.compareTo("0") < 0 ? BEFORE_TIMES : AFTER_TIMES);
      out.writeText(text);
      return;
    }
    BigDecimal whole = micros.setScale(0, RoundingMode.FLOOR);
    out.write(TIME);
    writeSigned(whole.longValueExact(), out);
    // What is finer follows as ".25", or as nothing.
    out.writeText(micros.subtract(whole).stripTrailingZeros().toPlainString().substring(1));
  }

  private static void writeSigned(long value, ByteSink out) {
    out.writeWord(Long.reverseBytes(value ^ Long.MIN_VALUE));
  }
}
