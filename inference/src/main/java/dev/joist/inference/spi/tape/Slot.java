package dev.joist.inference.spi.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import org.jspecify.annotations.Nullable;

/**
 * A path, as one tape knows it. Every token names its slot, so a walker finds what it keeps for a
 * path by an array lookup, and never hashes a key.
 *
 * <p>A slot also holds what a parser learns about the path: which key came next, and which object
 * last had this key.
 */
public final class Slot {
  private final int id;
  private final @Nullable Slot parent;
  private final int depth;
  private final int listDepth;

  /** The key, then a closing quote and padding; null for a record and a list's elements. */
  private final byte @Nullable [] key;

  private final int keyLength;
  private final long head;
  private final long headMask;
  private final long tail;
  private final long tailMask;

  private @Nullable String name;
  private @Nullable Slot firstMember;
  private @Nullable Slot nextMember;
  private long owner;

  @Nullable Slot element;

  /** Creates the slot of a record, or of the elements of the list at {@code parent}. */
  Slot(int id, @Nullable Slot parent) {
    this(id, parent, null, 0);
  }

  Slot(int id, @Nullable Slot parent, byte @Nullable [] key, int keyLength) {
    this.id = id;
    this.parent = parent;
    this.key = key;
    this.keyLength = keyLength;
    depth = parent == null ? 0 : parent.depth + 1;
    listDepth = parent == null ? 0 : parent.listDepth + (key == null ? 1 : 0);
    if (key == null || needsEscape(key, keyLength)) {
      // No word has a bit set outside an empty mask, so this never matches.
      head = 1;
      headMask = 0;
      tail = 0;
      tailMask = 0;
    } else {
      headMask = Bytes.firstBytes(keyLength + 1);
      tailMask = Bytes.firstBytes(keyLength + 1 - Long.BYTES);
      head = Bytes.word(key, 0) & headMask;
      tail = Bytes.word(key, Long.BYTES) & tailMask;
    }
  }

  public int id() {
    return id;
  }

  public boolean isRecord() {
    return parent == null;
  }

  public boolean isMember() {
    return key != null;
  }

  public Slot parent() {
    return requireNonNull(parent);
  }

  /** Returns a member's key as UTF-8, in a padded array; see {@link #keyLength}. */
  public byte[] key() {
    return requireNonNull(key);
  }

  public int keyLength() {
    return keyLength;
  }

  /** Returns a member's key. */
  public String name() {
    if (name == null) {
      name = new String(key(), 0, keyLength, UTF_8);
    }
    return name;
  }

  public FieldPath path() {
    if (parent == null) {
      return FieldPath.ROOT;
    }
    return isMember() ? parent.path().key(name()) : parent.path().element();
  }

  /** Returns whether an object here is within the depth limit. */
  public boolean admitsObject() {
    return depth < Limits.DEPTH;
  }

  /** Returns whether a list here is within the depth limits. */
  public boolean admitsList() {
    return depth < Limits.DEPTH && listDepth < Limits.LIST_DEPTH;
  }

  /** Marks this key as seen in an object; returns false if that object already had it. */
  public boolean claim(long object) {
    boolean first = owner != object;
    owner = object;
    return first;
  }

  /** Returns whether JSON text spells this key, without escapes, and its closing quote. */
  public boolean isSpelledAt(byte[] json, int at) {
    if ((Bytes.word(json, at) & headMask) != head
        || (Bytes.word(json, at + Long.BYTES) & tailMask) != tail) {
      return false;
    }
    int compared = 2 * Long.BYTES;
    return keyLength < compared
        || Bytes.equal(json, at + compared, key(), compared, keyLength + 1 - compared);
  }

  /** Returns the key that the last object here started with. */
  public @Nullable Slot firstMember() {
    return firstMember;
  }

  /** Returns the key that last followed this one. */
  public @Nullable Slot nextMember() {
    return nextMember;
  }

  /** Remembers that this key came after {@code previous}, or first if that is null. */
  public void follows(@Nullable Slot previous) {
    if (previous == null) {
      parent().firstMember = this;
    } else {
      previous.nextMember = this;
    }
  }

  boolean isMemberOf(Slot object, byte[] bytes, int at, int length) {
    return parent == object && keyLength == length && Bytes.equal(key(), 0, bytes, at, length);
  }

  private static boolean needsEscape(byte[] key, int length) {
    for (int i = 0; i < length; i++) {
      if (key[i] == '"' || key[i] == '\\' || (key[i] >= 0 && key[i] < ' ')) {
        return true;
      }
    }
    return false;
  }
}
