package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One path within JSON records, such as {@code user.name} or the elements of {@code tags}. Parsed
 * records are stored as a list of tokens (a {@link Tape}), and every token carries the id of its
 * slot. So code that walks a tape can keep per-path data in an array indexed by that id, and never
 * hashes a key. A slot whose path ends in an object's key, as {@code user.name} does, is called a
 * member.
 *
 * <p>A slot also holds the parser's state for its path. At most one object or list is open at any
 * one path, so this state takes the place of a parser stack.
 */
public final class Slot {
  private final int id;
  private final Slot parent;
  private final int depth;
  private final int listDepth;

  /**
   * The last key of this path, such as "name" for {@code user.name}, as UTF-8 with spare bytes
   * after it. It is null for the slot of the whole record and for the slot of a list's elements.
   */
  private final byte @Nullable [] key;

  private final int keyLength;
  private final KeyPrediction afterValue;
  private @Nullable KeyPrediction afterBrace;
  private @Nullable KeyPrediction afterBracket;
  private @Nullable String name;
  private int nameHash;

  /**
   * The serial number of the latest object at this path, used to detect duplicate keys. When a key
   * is read, this number is stored in {@code lastOwner} of the key's slot. If {@code lastOwner}
   * already has this number, the key has appeared before in the same object.
   */
  private long openObject;

  private long lastOwner;

  final int tokenBits;
  int openToken;
  @Nullable Slot element;

  /** Creates the root slot, which stands for the whole record. The root slot is its own parent. */
  Slot() {
    id = 0;
    tokenBits = Tape.bitsOfSlot(0);
    parent = this;
    depth = 0;
    listDepth = 0;
    key = null;
    keyLength = 0;
    afterValue = new KeyPrediction(this, '}', /* followsValue= */ true);
  }

  Slot(int id, Slot parent, byte @Nullable [] key, int keyLength) {
    this.id = id;
    tokenBits = Tape.bitsOfSlot(id);
    this.parent = parent;
    this.key = key;
    this.keyLength = keyLength;
    depth = parent.depth + 1;
    listDepth = parent.listDepth + (key == null ? 1 : 0);
    afterValue = new KeyPrediction(parent, key == null ? ']' : '}', /* followsValue= */ true);
  }

  public int id() {
    return id;
  }

  public boolean isRecord() {
    return id == 0;
  }

  public boolean isMember() {
    return key != null;
  }

  public Slot parent() {
    return parent;
  }

  /**
   * Returns a member's key as UTF-8. Only the first {@link #keyLength} bytes of the array are the
   * key.
   */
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

  /** Returns whether this slot is an object's member with this key. */
  public boolean hasName(String key) {
    if (nameHash == 0 && isMember()) {
      nameHash = name().hashCode();
    }
    return nameHash == key.hashCode() && key.equals(name);
  }

  /** Returns whether an object at this path is within the limit on nesting depth. */
  public boolean admitsObject() {
    return depth < Limits.DEPTH;
  }

  /**
   * Returns whether a list at this path is within the limits on nesting depth and on nested lists.
   */
  public boolean admitsList() {
    return depth < Limits.DEPTH && listDepth < Limits.LIST_DEPTH;
  }

  /**
   * Notes that a new object starts at this path, so that {@link #claim} treats all its keys as
   * unseen.
   */
  public void startObject() {
    openObject++;
  }

  /**
   * Marks a key as seen in the object that is open at this path. Returns false if the key is a
   * duplicate.
   */
  public boolean claim(Slot member) {
    boolean first = member.lastOwner != openObject;
    member.lastOwner = openObject;
    return first;
  }

  /**
   * Returns the text that the parser expects between a value at this path and the next value, such
   * as {@code ,"name":}.
   */
  public KeyPrediction afterValue() {
    return afterValue;
  }

  /**
   * Returns the text that the parser expects between the opening brace of an object at this path
   * and its first value, such as {@code "id":}.
   */
  public KeyPrediction afterBrace() {
    if (afterBrace == null) {
      afterBrace = new KeyPrediction(this, '}', /* followsValue= */ false);
    }
    return afterBrace;
  }

  /**
   * Returns the white space that the parser expects between the opening bracket of a list at this
   * path and its first element.
   */
  public KeyPrediction afterBracket() {
    if (afterBracket == null) {
      afterBracket = new KeyPrediction(this, ']', /* followsValue= */ false);
    }
    return afterBracket;
  }

  boolean isMemberOf(Slot object, byte[] bytes, int at, int length) {
    return parent == object && keyLength == length && Bytes.equal(key(), 0, bytes, at, length);
  }
}
