package dev.joist.converter.key;

import dev.joist.converter.column.Form;
import dev.joist.converter.column.LeafValue;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.List;

/**
 * Encodes a record's primary key, so that two keys have the same bytes if and only if their values
 * are equal as stored in Parquet. Each field of the key becomes a four-byte length, followed by
 * bytes that sort as the field's values do. The format must not change, because tables persist
 * these bytes in their record of past loads.
 */
public final class KeyBytes {
  private final List<FieldReader> fields;
  private final List<Type> types;
  private final List<Form> forms;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  public KeyBytes(List<FieldPath> fields, Type.Struct schema) {
    this.fields = fields.stream().map(FieldReader::new).toList();
    types = fields.stream().map(field -> FieldReader.typeAt(schema, field)).toList();
    forms = types.stream().map(Form::of).toList();
  }

  /** Appends the key of a record, which must have every field of the key. */
  public void write(Tape tape, int record, ByteSink out) {
    for (int i = 0; i < fields.size(); i++) {
      int token = fields.get(i).find(tape, record);
      int start = startField(out);
      switch (forms.get(i)) {
        case BOOLEAN -> out.write(tape.tag(token));
        case INT64 -> Sortable.write(number.longOf(tape, token), out);
        case DOUBLE -> Sortable.write(number.doubleOf(tape, token), out);
        case DECIMAL ->
            Sortable.write(number.decimalOf(tape, token), (Type.Decimal) types.get(i), out);
        case DATE -> Sortable.write((long) timeAt(tape, token).epochDay(), out);
        case TIME -> Sortable.write(timeAt(tape, token).epochMicros(), out);
        case NANO_TIME -> Sortable.write(timeAt(tape, token).epochNanos(), out);
        case STRING ->
            out.writePadded(tape.textArray(token), tape.textStart(token), tape.textLength(token));
        case JSON, STRUCT, LIST, MAP, ENTRIES, FOREIGN, SKIPPED -> JsonText.write(tape, token, out);
      }
      endField(start, out);
    }
  }

  /** Appends one primary key field of a row that is already in the table. */
  public static void writeStored(LeafValue value, ByteSink out) {
    int start = startField(out);
    Sortable.writeStored(value, out);
    endField(start, out);
  }

  private TimeText timeAt(Tape tape, int token) {
    time.read(tape, token);
    return time;
  }

  private static int startField(ByteSink out) {
    out.writeInt32(0);
    return out.size();
  }

  private static void endField(int start, ByteSink out) {
    Bytes.putInt32(out.array(), start - Integer.BYTES, out.size() - start);
  }
}
