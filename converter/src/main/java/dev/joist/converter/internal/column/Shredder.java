package dev.joist.converter.internal.column;

import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.Bytes;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.NumberText;
import dev.joist.inference.spi.tape.Slot;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.TimeText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Copies the values of a tape into field buffers, in one flat pass over the tokens. */
final class Shredder {
  private final Tape tape;
  private final FieldBuffer root;
  private final FieldBuffer skipped =
      new FieldBuffer(Type.Scalar.JSON, FieldBuffer.Form.SKIPPED, null, null);
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  /** The buffer of each slot, found when its first token comes. */
  private final @Nullable FieldBuffer[] bySlot;

  Shredder(Tape tape, FieldBuffer root) {
    this.tape = tape;
    this.root = root;
    bySlot = new FieldBuffer[tape.slots().count()];
  }

  void addRecord(int first) {
    root.fill(root.count());
    for (int token = first + 1, end = tape.next(first); token < end; ) {
      FieldBuffer buffer = bySlot[tape.slotId(token)];
      if (buffer == null) {
        buffer = bind(tape.slot(token));
      }
      if (buffer.keys != null) {
        addKey(buffer.keys, tape.slot(token));
      }
      int place = buffer.nextPlace();
      if (tape.tag(token) == Tape.NULL) {
        token++;
      } else {
        buffer.fill(place);
        token = addValue(buffer, token);
      }
    }
  }

  /** Stores a value, and returns the next token to visit: for a container, its first child. */
  private int addValue(FieldBuffer buffer, int token) {
    // The usual forms come first, in a method small enough to be compiled into the loop.
    if (buffer.form == FieldBuffer.Form.STRING) {
      addText(buffer.values, tape.textArray(token), tape.textStart(token), tape.textLength(token));
    } else if (buffer.form == FieldBuffer.Form.INT64 && tape.tag(token) == Tape.INTEGER) {
      buffer.values.writeWord(tape.integer(token));
    } else if (buffer.form == FieldBuffer.Form.LIST) {
      buffer.starts.add(buffer.entryCount());
    } else if (buffer.form != FieldBuffer.Form.STRUCT) {
      return addAnyValue(buffer, token);
    }
    return token + 1;
  }

  private int addAnyValue(FieldBuffer buffer, int token) {
    ByteSink out = buffer.values;
    switch (buffer.form) {
      case STRING, LIST, STRUCT -> addValue(buffer, token);
      case INT64 -> out.writeWord(number.decimalOf(tape, token).longValueExact());
      case DOUBLE -> out.writeWord(Double.doubleToLongBits(number.doubleOf(tape, token)));
      case BOOLEAN -> out.write(tape.tag(token) - Tape.FALSE);
      case DECIMAL -> addDecimal(out, number.decimalOf(tape, token), (Type.Decimal) buffer.type);
      case DATE -> out.writeInt32(readTime(token).epochDay());
      case TIME -> out.writeWord(readTime(token).epochMicros());
      case MAP -> buffer.starts.add(buffer.entryCount());
      case JSON -> {
        addJson(out, token);
        return tape.next(token);
      }
      case SKIPPED -> {
        return tape.next(token);
      }
    }
    return token + 1;
  }

  private static void addKey(FieldBuffer keys, Slot member) {
    keys.fill(keys.count());
    addText(keys.values, member.key(), 0, member.keyLength());
  }

  private static void addText(ByteSink out, byte[] text, int start, int length) {
    int at = out.size();
    byte[] bytes = out.reserve(Integer.BYTES + length);
    Bytes.putInt32(bytes, at, length);
    Bytes.copy(text, start, bytes, at + Integer.BYTES, length);
    out.resize(at + Integer.BYTES + length);
  }

  private void addJson(ByteSink out, int token) {
    int at = out.size();
    out.writeInt32(0);
    JsonText.write(tape, token, out);
    Bytes.putInt32(out.array(), at, out.size() - at - Integer.BYTES);
  }

  private static void addDecimal(ByteSink out, BigDecimal value, Type.Decimal type) {
    BigInteger digits = value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
    out.writeWord(Long.reverseBytes(digits.shiftRight(Long.SIZE).longValue()));
    out.writeWord(Long.reverseBytes(digits.longValue()));
  }

  private TimeText readTime(int token) {
    time.read(tape, token);
    return time;
  }

  private FieldBuffer bind(Slot slot) {
    FieldBuffer buffer = slot.isRecord() ? root : bySlot[slot.id()];
    if (buffer == null) {
      FieldBuffer parent = bind(slot.parent());
      buffer =
          parent.form == FieldBuffer.Form.STRUCT
              ? parent.growingMember(slot.name())
              : parent.growingEntries();
      buffer = buffer == null ? skipped : buffer;
      bySlot[slot.id()] = buffer;
    }
    return buffer;
  }
}
