package dev.joist.converter.arrange;

import dev.joist.converter.column.Form;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.List;

/**
 * Writes a record's primary key so that two keys have the same bytes just if their stored values
 * are the same.
 */
public final class KeyBytes {
  private final List<FieldReader> fields;
  private final List<Form> forms;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  public KeyBytes(List<FieldPath> fields, Type.Struct schema) {
    this.fields = fields.stream().map(FieldReader::new).toList();
    forms = fields.stream().map(field -> Form.of(Layout.typeAt(schema, field))).toList();
  }

  /** Appends the key of a record that has each of its fields. */
  public void write(Tape tape, int record, ByteSink out) {
    for (int i = 0; i < fields.size(); i++) {
      int token = fields.get(i).find(tape, record);
      switch (forms.get(i)) {
        case INT64 -> out.writeWord(number.longOf(tape, token));
        // Adding zero makes -0.0 into 0.0, which SQL takes for the same key.
        case DOUBLE -> out.writeWord(Double.doubleToLongBits(number.doubleOf(tape, token) + 0.0));
        case DECIMAL -> out.writeText(number.decimalOf(tape, token).stripTrailingZeros() + "\0");
        case DATE, TIME, NANO_TIME -> {
          time.read(tape, token);
          out.writeWord(forms.get(i) == Form.NANO_TIME ? time.epochNanos() : time.epochMicros());
        }
        case BOOLEAN, STRING, JSON, STRUCT, LIST, MAP, ENTRIES, SKIPPED -> {
          // JSON text holds no NUL, so one ends it.
          JsonText.write(tape, token, out);
          out.write(0);
        }
      }
    }
  }
}
