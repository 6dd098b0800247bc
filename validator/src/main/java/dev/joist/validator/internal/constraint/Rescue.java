package dev.joist.validator.internal.constraint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordRules;
import dev.joist.inference.shape.Declared;
import dev.joist.validator.output.ColumnFlag;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Moves the values that do not fit the schema out of a record and into the rescue column. That
 * column holds a JSON object, keyed by each value's JSON Pointer, such as <code>{"/price": "n/a"}
 * </code>. The rewritten record is appended to the {@link Tape}, the flat list of parsed tokens.
 * This class is not thread-safe.
 */
final class Rescue {
  /**
   * The rescue column's text may be at most this many times the size of its record, plus 64 KiB.
   * Each JSON Pointer repeats all the keys above its value, so a small record could otherwise
   * produce a huge text.
   */
  private static final int MOST_GROWTH = 64;

  private static final int ROOM_FOR_ANY_RECORD = 1 << 16;

  private final String column;
  private final List<FieldPath> layoutFields;
  private final Tape tape;
  private final NumberText number = new NumberText();

  // These three fields describe the current record. "moved" has the first token of each value to
  // rescue. The mapped boolean is true to leave a null in the value's place, and false to remove
  // the key too. "text" is the rescue column's JSON text, and "room" is its size limit in bytes.
  private final NavigableMap<Integer, Boolean> moved = new TreeMap<>();
  private final ByteSink text = new ByteSink();
  private long room;

  /**
   * Creates a rescuer.
   *
   * @param layoutFields the fields that must never be moved: the primary key fields, the field that
   *     orders records with the same primary key, and the partition fields
   */
  Rescue(String column, List<FieldPath> layoutFields, Tape tape) {
    this.column = column;
    this.layoutFields = layoutFields;
    this.tape = tape;
  }

  /**
   * Tries to resolve a rule violation by marking the offending value for the rescue column. On
   * success, returns the fault marked as rescued.
   *
   * <p>The value stays in place in two cases. If the user has made the violation a warning, the
   * fault is returned unchanged. If the value cannot be moved, the fault is returned with the
   * reason added to its advice.
   *
   * @param fault the rule violation of the value at {@code token}
   */
  Fault take(Fault fault, Declared field, int token, boolean keyStays) {
    if (fault.standing() == Fault.Standing.ALLOWED) {
      return fault;
    }
    if (!isJson(token)) {
      return notRescued(fault, "JSON text has no NaN or Infinity");
    }
    if (field.has(ColumnFlag.NOT_NULL)) {
      return notRescued(fault, "the table requires a value there");
    }
    if (layoutFields.stream().anyMatch(keys -> overlap(keys, fault.path()))) {
      return notRescued(fault, "it gives the row its key, order or partition");
    }
    moved.put(token, keyStays);
    return fault.rescuedInto(column);
  }

  /**
   * Replaces a record with a copy in which the values marked by {@link #take} are in the rescue
   * column. Does nothing if no value was marked.
   */
  void finish(Records records, int record, FaultSink faults) {
    if (moved.isEmpty()) {
      return;
    }
    int row = tape.size();
    room =
        Math.min(
            Limits.RECORD_BYTES,
            ROOM_FOR_ANY_RECORD
                + (long) MOST_GROWTH * (records.end(record) - records.start(record)));
    text.resize(0);
    copy(records.token(record), "");
    moved.clear();
    if (text.size() > room) {
      tape.truncate(row);
      faults.add(
          Fault.strict(
              RecordRules.LIMIT, FieldPath.ROOT, "declare the field that does not fit as json"),
          record,
          records.token(record),
          () -> "the rescued values of a record take over 64 times its size, with their pointers");
      return;
    }
    text.write('}');
    int start = tape.copies().size();
    tape.copies().write(text.array(), 0, text.size());
    tape.addCopied(
        Tape.STRING, tape.slots().member(tape.slots().record(), column), tape.offset(row), start);
    tape.label(JsonText.Label.JSON);
    tape.extend(row);
    records.replace(record, row);
  }

  private static Fault notRescued(Fault fault, String why) {
    return fault.advising(() -> fault.advice().get() + "; it is not rescued, since " + why);
  }

  /**
   * Copies a value to the end of the tape. Any part of it that {@link #take} marked is written to
   * the rescue column's text instead. Only marked values need a JSON Pointer, so {@code pointer} is
   * left empty for a subtree that has none.
   */
  private void copy(int token, String pointer) {
    Slot slot = tape.slot(token);
    Boolean keyStays = moved.get(token);
    if (keyStays != null) {
      write(pointer, token);
      if (keyStays) {
        tape.addHole(slot, tape.offset(token));
      }
    } else if (tape.tag(token) < Tape.OBJECT) {
      tape.addAgain(token, slot);
    } else {
      tape.open(tape.tag(token), slot, tape.offset(token));
      for (int child = token + 1, index = 0;
          child < tape.next(token) && text.size() <= room;
          child = tape.next(child), index++) {
        Integer next = moved.ceilingKey(child);
        copy(
            child,
            next != null && next < tape.next(child)
                ? pointer + "/" + step(tape.slot(child), index)
                : "");
      }
      tape.close(slot);
    }
  }

  private void write(String pointer, int token) {
    text.write(text.size() == 0 ? '{' : ',');
    byte[] key = pointer.getBytes(UTF_8);
    JsonText.string(key, 0, key.length, text);
    text.write(':');
    JsonText.write(tape, token, text);
  }

  private static String step(Slot slot, int index) {
    return slot.isMember()
        ? slot.name().replace("~", "~0").replace("/", "~1")
        : Integer.toString(index);
  }

  private boolean isJson(int value) {
    return IntStream.range(value, tape.next(value))
        .allMatch(token -> tape.tag(token) != Tape.NUMBER || number.read(tape, token).isFinite());
  }

  /** Returns whether two paths are the same, or one is an ancestor of the other. */
  private static boolean overlap(FieldPath keys, FieldPath path) {
    return IntStream.range(0, Math.min(keys.steps().size(), path.steps().size()))
        .allMatch(
            i ->
                path.steps().get(i) == FieldPath.Each.MAP_VALUE
                    || path.steps().get(i).equals(keys.steps().get(i)));
  }
}
