package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Copies records from a {@link Tape} into the column buffers of a batch, in one pass without
 * recursion. A tape is parsed JSON as a flat list of tokens. Each token has a {@link Slot}, which
 * identifies its field path, such as {@code user.id}.
 */
public final class Shredder {
  private final Tape tape;
  private final FieldBuffer root;
  private final FieldBuffer skipped = FieldBuffer.skipped();
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  /**
   * The column buffer for each field path, indexed by {@link Slot} id. A buffer is looked up when
   * the first token with that path is read.
   */
  private final @Nullable FieldBuffer[] bySlot;

  public Shredder(Tape tape, Batch batch) {
    this.tape = tape;
    root = batch.root();
    bySlot = new FieldBuffer[tape.slots().count()];
  }

  /**
   * Adds the record that starts at token {@code first}. Its values must fit the types of the
   * batch's schema. Object keys that the schema lacks are left out.
   */
  public void addRecord(int first) {
    root.fill(root.count());
    // The JIT compiler would read a field or a token again after each call, and keeps a variable in
    // a register.
    Tape tape = this.tape;
    @Nullable FieldBuffer[] bySlot = this.bySlot;
    for (int token = first + 1, end = tape.next(first); token < end; token++) {
      int tag = tape.tag(token);
      int slot = tape.slotId(token);
      long integer = tape.integer(token);
      byte[] text = tape.textArray(token);
      int start = tape.textStart(token);
      int length = tape.textLength(token);
      FieldBuffer buffer = bySlot[slot];
      if (buffer == null) {
        buffer = bind(tape.slot(token));
      }
      if (buffer.keys != null) {
        addKey(buffer.keys, tape.slot(token));
      }
      int place = buffer.nextPlace();
      if (tag == Tape.NULL) {
        continue;
      }
      buffer.fill(place);
      if (buffer.form == Form.STRING) {
        addText(buffer.values, text, start, length);
      } else if (buffer.form == Form.INT64 && tag == Tape.INTEGER) {
        buffer.values.writeWord(integer);
      } else if (buffer.form == Form.LIST) {
        buffer.starts.add(buffer.entries().count);
      } else if (buffer.form != Form.STRUCT) {
        token = addRarerValue(buffer, token) - 1;
      }
    }
  }

  /**
   * Stores a value of a rarer type, and returns the next token to visit: for a map, its first
   * child.
   */
  private int addRarerValue(FieldBuffer buffer, int token) {
    ByteSink out = buffer.values;
    switch (buffer.form) {
      case STRING, LIST, STRUCT ->
          throw new IllegalStateException("addRecord stores each " + buffer.form);
      case INT64 -> out.writeWord(number.longOf(tape, token));
      case DOUBLE -> out.writeWord(Double.doubleToLongBits(number.doubleOf(tape, token)));
      case BOOLEAN -> out.write(tape.tag(token) - Tape.FALSE);
      case DECIMAL -> addDecimal(out, number.decimalOf(tape, token), buffer.node);
      case DATE -> out.writeInt32(readTime(token).epochDay());
      case TIME -> out.writeWord(readTime(token).epochMicros());
      case NANO_TIME -> out.writeWord(readTime(token).epochNanos());
      case MAP -> buffer.starts.add(buffer.entries().count);
      case JSON -> {
        addJson(out, token);
        return tape.next(token);
      }
      case FOREIGN -> addNarrow(out, buffer.node.type(), token);
      case SKIPPED, ENTRIES -> {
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

  /** Stores a value in a column of a {@link NarrowType}. Validation has checked that it fits. */
  private void addNarrow(ByteSink out, LeafType type, int token) {
    switch (type.logical()) {
      case INTEGER -> out.writeInt32((int) number.longOf(tape, token));
      case FLOATING_POINT ->
          out.writeInt32(Float.floatToIntBits((float) number.doubleOf(tape, token)));
      case UUID -> out.write(HexFormat.of().parseHex(tape.text(token).replace("-", "")));
      case BINARY -> type.physical().writeBytes(Base64.getDecoder().decode(tape.text(token)), out);
      default -> throw new IllegalStateException("JSON is never stored as " + type);
    }
  }

  private static void addDecimal(ByteSink out, BigDecimal value, Node column) {
    BigInteger digits =
        value.setScale(column.type().scale(), RoundingMode.UNNECESSARY).unscaledValue();
    column.physical().writeDecimal(digits, out);
  }

  private TimeText readTime(int token) {
    time.read(tape, token);
    return time;
  }

  private FieldBuffer bind(Slot slot) {
    FieldBuffer buffer = slot.isRecord() ? root : bySlot[slot.id()];
    if (buffer == null) {
      FieldBuffer parent = bind(slot.parent());
      FieldBuffer owner = parent.form == Form.STRUCT ? parent : parent.entries();
      List<Node> parts = owner.node.children();
      Node node =
          parent.form == Form.STRUCT ? parent.node.child(slot.name()) : parts.get(parts.size() - 1);
      buffer = node == null ? skipped : owner.growingChild(node);
      bySlot[slot.id()] = buffer;
    }
    return buffer;
  }
}
