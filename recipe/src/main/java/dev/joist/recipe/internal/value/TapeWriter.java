package dev.joist.recipe.internal.value;

import static java.util.Objects.requireNonNull;

import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Slots;
import dev.joist.core.tape.Tape;
import dev.joist.inference.shape.TypeLabel;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Appends the rows that a recipe makes to the {@link Tape} that holds the input records. A tape is
 * a flat list of JSON tokens. Each token has a {@link Slot}, which identifies the token's field
 * path, such as {@code a.b}, by a numeric id. New tokens point at the input's text instead of
 * copying it.
 */
public final class TapeWriter {
  private final Tape tape;
  private final Slots slots;

  // These arrays avoid nearly every slot lookup by key name. Most rows have the same keys in the
  // same order, so the previous row predicts the next key. After a row {"a": 1, "b": 2},
  // firstMember predicts that a row starts with a, and nextMember predicts that b follows a.
  // firstMember is indexed by the object's slot id, and nextMember by the preceding key's slot id.
  private @Nullable Slot[] firstMember = new Slot[0];
  private @Nullable Slot[] nextMember = new Slot[0];

  /**
   * Caches the destination slots of {@link #copy}, indexed by source slot id. For example, after
   * the object {@code a} is copied to {@code b}, the entry for {@code a.x} is the slot of {@code
   * b.x}.
   */
  private @Nullable Slot[] copiedTo = new Slot[0];

  /**
   * For each entry of {@link #copiedTo}, the source and destination slots of the whole value that
   * it was made for.
   */
  private long[] copiedWith = new long[0];

  private ObjectValue lastRow = ObjectValue.EMPTY;
  private int lastToken;

  /**
   * The offset in the input at which the current record starts. A value that a recipe step computes
   * has no position of its own in the input, so its errors point here.
   */
  private int origin;

  public TapeWriter(Tape tape) {
    this.tape = tape;
    slots = tape.slots();
  }

  /**
   * Writes a row, and returns the index of its first token. An unchanged input record is not
   * written again.
   */
  public int write(Value row, int origin) {
    if (row instanceof TapeValue held && held.tape().slot(held.token()).isRecord()) {
      return held.token();
    }
    this.origin = origin;
    int token = tape.size();
    if (row instanceof ObjectValue object) {
      writeRow(object);
    } else {
      write(row, slots.record());
    }
    return token;
  }

  /** Returns any value as JSON text. */
  public String toJson(Value value) {
    if (value instanceof TapeValue held) {
      return JsonText.of(tape, held.token());
    }
    int token = tape.size();
    write(value, slots.record());
    String json = JsonText.of(tape, token);
    tape.truncate(token);
    return json;
  }

  /**
   * Writes a row that is an object. As an optimization, any leading fields that the row shares with
   * the previous row are copied from that row's tokens, without looking up their slots again. This
   * speeds up the recipe step {@code unnest}, which makes many rows from one record that differ
   * only in their last fields.
   */
  private void writeRow(ObjectValue row) {
    Slot record = slots.record();
    int token = tape.size();
    open(Tape.OBJECT, record);
    int same = row.heldSharedWith(lastRow);
    int last = lastToken;
    int end = lastToken + 1;
    for (int i = 0; i < same; i++) {
      last = end;
      end = tape.next(end);
    }
    Slot member = same == 0 ? record : tape.slot(last);
    tape.repeat(lastToken + 1, end);
    for (int i = same; i < row.size(); i++) {
      member = member(record, member, row.key(i));
      write(row.value(i), member);
    }
    tape.close(record);
    lastRow = row;
    lastToken = token;
  }

  private void write(Value value, Slot slot) {
    if (value instanceof TapeValue held) {
      copy(held.token(), slot);
    } else if (value instanceof Value.Typed typed) {
      write(typed.value(), slot);
      tape.label(new TypeLabel(typed.type()));
    } else if (value instanceof ObjectValue object) {
      open(Tape.OBJECT, slot);
      Slot member = slot;
      for (int i = 0; i < object.size(); i++) {
        member = member(slot, member, object.key(i));
        write(object.value(i), member);
      }
      tape.close(slot);
    } else if (value instanceof ListValue list) {
      open(Tape.LIST, slot);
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

  /**
   * Copies a value of the input to another field path. The value starts at token {@code first}, and
   * {@code slot} is the destination. Each nested token needs a new slot too: when {@code a} is
   * copied to {@code b}, the token for {@code a.x} gets the slot of {@code b.x}. The value's tokens
   * are contiguous, so one loop does this without recursion.
   */
  private void copy(int first, Slot slot) {
    int end = tape.next(first);
    int shift = tape.size() - first;
    copyToken(first, slot, shift);
    long tops = (long) tape.slotId(first) << Integer.SIZE | (slot.id() + 1);
    for (int token = first + 1; token < end; token++) {
      int source = tape.slotId(token);
      if (source >= copiedWith.length || copiedWith[source] != tops) {
        findDestination(tape.slot(token), tape.slot(first), slot);
        copiedWith[source] = tops;
      }
      copyToken(token, requireNonNull(copiedTo[source]), shift);
    }
  }

  /**
   * Enters in {@link #copiedTo} where {@code source} goes when the value at {@code from} is copied
   * to {@code to}.
   */
  private void findDestination(Slot source, Slot from, Slot to) {
    if (source.id() >= copiedTo.length) {
      copiedTo = Arrays.copyOf(copiedTo, 2 * slots.count());
      copiedWith = Arrays.copyOf(copiedWith, copiedTo.length);
    }
    Slot parent = source.parent() == from ? to : requireNonNull(copiedTo[source.parent().id()]);
    Slot known = copiedTo[source.id()];
    if (known == null || known.parent() != parent) {
      copiedTo[source.id()] =
          source.isMember()
              ? slots.member(parent, source.key(), 0, source.keyLength())
              : slots.element(parent);
    }
  }

  private void copyToken(int token, Slot slot, int shift) {
    if (!slot.admitsList()) {
      checkDepth(tape.tag(token), slot);
    }
    tape.addAgain(token, slot, shift);
  }

  private void open(int tag, Slot slot) {
    checkDepth(tag, slot);
    tape.open(tag, slot, origin);
  }

  private static void checkDepth(int tag, Slot slot) {
    if (tag == Tape.OBJECT ? !slot.admitsObject() : tag == Tape.LIST && !slot.admitsList()) {
      throw new StepFailure("the result nests deeper than 64 levels, or 16 lists");
    }
  }

  /**
   * Returns the slot of a key in an object. {@code previous} is the slot of the preceding key, or
   * the object's own slot for the first key.
   */
  private Slot member(Slot object, Slot previous, String key) {
    if (previous.id() >= nextMember.length) {
      firstMember = Arrays.copyOf(firstMember, 2 * slots.count());
      nextMember = Arrays.copyOf(nextMember, 2 * slots.count());
    }
    @Nullable Slot[] guesses = previous == object ? firstMember : nextMember;
    Slot member = guesses[previous.id()];
    if (member == null || !member.name().equals(key)) {
      member = slots.member(object, key);
      guesses[previous.id()] = member;
    }
    return member;
  }
}
