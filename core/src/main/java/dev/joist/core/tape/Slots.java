package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The tree of all paths, such as {@code user.name}, in the parsed records of one {@link Tape}. Each
 * path is a {@link Slot}. Slots are numbered in the order they were first seen.
 */
public final class Slots {
  private final long seed = ThreadLocalRandom.current().nextLong() | 1;
  private final Slot record = new Slot();
  private Slot[] byId = {record};
  private int count = 1;

  /**
   * An open-addressing hash table from a parent slot and a key to the id of that key's slot. 0
   * marks a free bucket. That is safe because id 0 belongs to the root slot, which has no key and
   * so is never in the table.
   */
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

  /** Returns the slot for the elements of the list at {@code list}, and creates it on first use. */
  public Slot element(Slot list) {
    Slot element = list.element;
    if (element == null) {
      element = add(new Slot(count, list, null, 0));
      list.element = element;
    }
    return element;
  }

  /** Returns the slot for a key of the object at {@code object}, and creates it on first use. */
  public Slot member(Slot object, String name) {
    byte[] key = name.getBytes(UTF_8);
    return member(object, Arrays.copyOf(key, key.length + Bytes.PADDING), 0, key.length);
  }

  /**
   * Like {@link #member(Slot, String)}, for a key given as UTF-8. The array must have {@link
   * Bytes#PADDING} spare bytes after its data.
   */
  public Slot member(Slot object, byte[] bytes, int at, int length) {
    int bucket = bucketOf(object, bytes, at, length);
    return table[bucket] != 0 ? byId[table[bucket]] : addMember(bucket, object, bytes, at, length);
  }

  private int bucketOf(Slot object, byte[] bytes, int at, int length) {
    int mask = table.length - 1;
    int bucket = Bytes.hash(bytes, at, length, seed * (object.id() + 1)) & mask;
    while (table[bucket] != 0 && !byId[table[bucket]].isMemberOf(object, bytes, at, length)) {
      bucket = (bucket + 1) & mask;
    }
    return bucket;
  }

  private Slot addMember(int bucket, Slot object, byte[] bytes, int at, int length) {
    byte[] key = new byte[length + 2 * Long.BYTES];
    System.arraycopy(bytes, at, key, 0, length);

    table[bucket] = count;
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
        table[bucketOf(slot.parent(), slot.key(), 0, slot.keyLength())] = id;
      }
    }
  }
}
