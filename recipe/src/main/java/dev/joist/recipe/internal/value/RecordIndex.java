package dev.joist.recipe.internal.value;

import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds nested values in an input record without searching its objects.
 *
 * <p>The parser stores a record on a {@link Tape}, a flat list of tokens. Each token has a {@link
 * Slot}, which identifies the token's field path, such as {@code a.b}, by a numeric id. This class
 * scans each record once, and notes in an array which token has each slot id. It also caches the
 * slot of each path that is looked up, so a lookup is then just an array read.
 */
public final class RecordIndex {
  private final Tape tape;
  private final IdentityHashMap<List<String>, Slot> slots = new IdentityHashMap<>();
  private final int[] tokenBySlot;
  private int record = -1;

  /** Creates an index for the records that are on a tape now. */
  public RecordIndex(Tape tape) {
    this.tape = tape;
    tokenBySlot = new int[tape.slots().count()];
  }

  /** Returns the value reached by following these keys from a row, or null if a key is absent. */
  public @Nullable Value find(Value row, List<String> keys) {
    if (!(row instanceof TapeValue held)
        || tape.slotId(held.token()) != tape.slots().record().id()
        || keys.isEmpty()) {
      return row.get(keys);
    }
    if (record != held.token()) {
      record = held.token();
      for (int token = record, end = tape.next(record); token < end; token++) {
        tokenBySlot[tape.slotId(token)] = token;
      }
    }
    Slot slot = slots.get(keys);
    int id = (slot != null ? slot : resolve(keys)).id();
    // tokenBySlot is not cleared between records. An entry that points before this record's first
    // token is left over from an earlier record, and means that this record lacks the field.
    return id < tokenBySlot.length && tokenBySlot[id] > record
        ? new TapeValue(tape, tokenBySlot[id])
        : null;
  }

  private Slot resolve(List<String> keys) {
    Slot slot = tape.slots().record();
    for (String key : keys) {
      slot = tape.slots().member(slot, key);
    }
    slots.put(keys, slot);
    return slot;
  }
}
