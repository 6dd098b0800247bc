package dev.joist.converter.spi;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Kind;
import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.NumberText;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.TimeText;
import dev.joist.validator.spi.Layout;
import java.util.List;

/**
 * Writes a record's primary key so that two keys have the same bytes just if their stored values
 * are the same.
 */
public final class KeyBytes {
  private final List<FieldPath> fields;
  private final List<Type> types;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  public KeyBytes(List<FieldPath> fields, Type.Struct schema) {
    this.fields = fields;
    types = fields.stream().map(field -> schema.at(field).orElse(Type.Scalar.JSON)).toList();
  }

  /** Appends the key of a record that has each of its fields. */
  public void write(Tape tape, int record, ByteSink out) {
    for (int i = 0; i < fields.size(); i++) {
      int token = Layout.find(tape, record, fields.get(i));
      Type type = types.get(i);
      if (type == Type.Scalar.TIMESTAMP || type == Type.Scalar.LOCAL_TIMESTAMP) {
        time.read(tape, token);
        out.writeWord(time.epochMicros());
      } else if (tape.kind(token) == Kind.NUMBER && type != Type.Scalar.JSON) {
        writeNumber(tape, token, type, out);
      } else {
        // JSON text holds no NUL, so one ends it.
        JsonText.write(tape, token, out);
        out.write(0);
      }
    }
  }

  private void writeNumber(Tape tape, int token, Type type, ByteSink out) {
    if (type == Type.Scalar.DOUBLE) {
      // Adding zero makes -0.0 into 0.0, which SQL takes for the same key.
      out.writeWord(Double.doubleToLongBits(number.doubleOf(tape, token) + 0.0));
    } else if (type == Type.Scalar.INT64) {
      out.writeWord(number.decimalOf(tape, token).longValueExact());
    } else {
      out.writeText(number.decimalOf(tape, token).stripTrailingZeros() + "\0");
    }
  }
}
