package dev.joist.recipe.internal.value;

import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Slots;
import dev.joist.core.tape.Tape;
import dev.joist.inference.shape.TypeLabel;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Writes values to the end of the tape that their input is on. Text is shared, not copied. */
public final class TapeWriter {
  private final Tape tape;
  private final Slots slots;

  // Rows mostly repeat, so these guesses, by slot id, spare nearly every lookup of a key.
  private @Nullable Slot[] firstMember = new Slot[0];
  private @Nullable Slot[] nextMember = new Slot[0];

  /** Where in the source a value that a step made is said to be. */
  private int origin;

  public TapeWriter(Tape tape) {
    this.tape = tape;
    slots = tape.slots();
  }

  /** Writes a row, and returns its token. */
  public int write(Value row, int origin) {
    if (row instanceof Held held && held.tape().slot(held.token()).isRecord()) {
      return held.token();
    }
    this.origin = origin;
    int token = tape.size();
    write(row, slots.record());
    return token;
  }

  /** Returns any value as JSON text. */
  public String toJson(Value value) {
    if (value instanceof Held held) {
      return JsonText.of(tape, held.token());
    }
    int token = tape.size();
    write(value, slots.record());
    String json = JsonText.of(tape, token);
    tape.truncate(token);
    return json;
  }

  private void write(Value value, Slot slot) {
    if (value instanceof Held held) {
      copy(held.token(), slot);
    } else if (value instanceof Value.Typed typed) {
      write(typed.value(), slot);
      tape.label(new TypeLabel(typed.type()));
    } else if (value instanceof ObjectValue object) {
      open(Tape.OBJECT, slot, origin);
      Slot member = slot;
      for (int i = 0; i < object.size(); i++) {
        member = member(slot, member, object.key(i));
        write(object.value(i), member);
      }
      tape.close(slot);
    } else if (value instanceof ListValue list) {
      open(Tape.LIST, slot, origin);
      list.elements().forEach(element -> write(element, slots.element(slot)));
      tape.close(slot);
    } else {
      writeScalar(value, slot);
    }
  }

  private void writeScalar(Value value, Slot slot) {
    if (value instanceof Value.Text text) {
      tape.addCopy(Tape.STRING, slot, origin, text.text());
    } else if (value instanceof Numeric number) {
      OptionalLong whole = number.isFractional() ? OptionalLong.empty() : number.toLong();
      if (whole.isPresent()) {
        tape.add(Tape.INTEGER, slot, origin, whole.getAsLong());
      } else {
        tape.addCopy(Tape.NUMBER, slot, origin, number.toString());
      }
    } else {
      tape.add(
          value.isNull() ? Tape.NULL : value == Constant.TRUE ? Tape.TRUE : Tape.FALSE,
          slot,
          origin,
          0);
    }
  }

  private void copy(int token, Slot slot) {
    int tag = tape.tag(token);
    if (tag != Tape.OBJECT && tag != Tape.LIST) {
      tape.addAgain(token, slot);
      return;
    }
    open(tag, slot, tape.offset(token));
    Slot inner = slot;
    for (int child = token + 1, end = tape.next(token); child < end; child = tape.next(child)) {
      inner = tag == Tape.LIST ? slots.element(slot) : member(slot, inner, tape.slot(child).name());
      copy(child, inner);
    }
    tape.close(slot);
  }

  private void open(int tag, Slot slot, int offset) {
    if (tag == Tape.OBJECT ? !slot.admitsObject() : !slot.admitsList()) {
      throw new StepFailure("the result nests deeper than 64 levels, or 16 lists");
    }
    tape.open(tag, slot, offset);
  }

  /**
   * Returns the slot of a key that follows {@code previous}, or comes first if that is the object.
   */
  private Slot member(Slot object, Slot previous, String key) {
    if (previous.id() >= nextMember.length) {
      firstMember = Arrays.copyOf(firstMember, 2 * slots.count());
      nextMember = Arrays.copyOf(nextMember, 2 * slots.count());
    }
    @Nullable Slot[] guesses = previous == object ? firstMember : nextMember;
    Slot member = guesses[previous.id()];
    if (member == null || !member.hasName(key)) {
      member = slots.member(object, key);
      guesses[previous.id()] = member;
    }
    return member;
  }
}
