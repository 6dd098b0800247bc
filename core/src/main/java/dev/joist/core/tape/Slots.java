package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** The slots of one tape: a tree of paths, numbered in the order they were first seen. */
public final class Slots {
  private final long seed = ThreadLocalRandom.current().nextLong() | 1;
  private final Slot record = new Slot();
  private Slot[] byId = {record};
  private int count = 1;

  /** Open addressing over the ids of members. The record's id, 0, marks a free place. */
  private int[] table = new int[64];

  public Slot record() {
    return record;
  }

  public int count() {
    return count;
  }

  public Slot get(int id) {
    return byId[id];
  }

  /** Returns the slot of the elements of the list at {@code list}. */
  public Slot element(Slot list) {
    Slot element = list.element;
    if (element == null) {
      element = add(new Slot(count, list, null, 0));
      list.element = element;
    }
    return element;
  }

  /** Returns the slot of a key of the object at {@code object}. */
  public Slot member(Slot object, String name) {
    byte[] key = name.getBytes(UTF_8);
    return member(object, Arrays.copyOf(key, key.length + Bytes.PADDING), 0, key.length);
  }

  /** Returns the slot of a key, given as UTF-8 in a padded buffer. */
  public Slot member(Slot object, byte[] bytes, int at, int length) {
    int place = placeOf(object, bytes, at, length);
    return table[place] != 0 ? byId[table[place]] : addMember(place, object, bytes, at, length);
  }

  private int placeOf(Slot object, byte[] bytes, int at, int length) {
    int mask = table.length - 1;
    int place = Bytes.hash(bytes, at, length, seed * (object.id() + 1)) & mask;
    while (table[place] != 0 && !byId[table[place]].isMemberOf(object, bytes, at, length)) {
      place = (place + 1) & mask;
    }
    return place;
  }

  private Slot addMember(int place, Slot object, byte[] bytes, int at, int length) {
    byte[] key = new byte[length + 2 * Long.BYTES];
    System.arraycopy(bytes, at, key, 0, length);

    table[place] = count;
    Slot member = add(new Slot(count, object, key, length));
    if (count > table.length / 4) {
      rehash();
    }
    return member;
  }

  private Slot add(Slot slot) {
    if (count == byId.length) {
      byId = Arrays.copyOf(byId, count * 2);
    }
    byId[count++] = slot;
    return slot;
  }

  private void rehash() {
    table = new int[Integer.highestOneBit(count) * 8];
    for (int id = 0; id < count; id++) {
      Slot slot = byId[id];
      if (slot.isMember()) {
        table[placeOf(slot.parent(), slot.key(), 0, slot.keyLength())] = id;
      }
    }
  }
}
