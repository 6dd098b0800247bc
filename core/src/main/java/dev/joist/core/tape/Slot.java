package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A path, as one tape knows it. Every token names its slot, so a walker finds what it keeps for a
 * path by an array lookup, and never hashes a key.
 *
 * <p>A slot also holds a parser's notes on the path, which spares the parser a stack: at most one
 * object or list is open at a path at a time.
 */
public final class Slot {
  private final int id;
  private final Slot parent;
  private final int depth;
  private final int listDepth;

  /** The key, in a padded array; null for a record and a list's elements. */
  private final byte @Nullable [] key;

  private final int keyLength;
  private final KeyPrediction afterValue;
  private @Nullable KeyPrediction afterBrace;
  private @Nullable KeyPrediction afterBracket;
  private @Nullable String name;
  private int nameHash;

  /** Numbers the objects at this path. A key notes the number of the last one that had it. */
  private long openObject;

  private long lastOwner;

  final int tokenBits;
  int openToken;
  @Nullable Slot element;

  /** Creates the slot of a record, which is its own parent. */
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

  /** Returns whether it is a member with this key. */
  public boolean hasName(String key) {
    if (nameHash == 0 && isMember()) {
      nameHash = name().hashCode();
    }
    return nameHash == key.hashCode() && key.equals(name);
  }

  /** Returns whether an object here is within the depth limit. */
  public boolean admitsObject() {
    return depth < Limits.DEPTH;
  }

  /** Returns whether a list here is within the depth limits. */
  public boolean admitsList() {
    return depth < Limits.DEPTH && listDepth < Limits.LIST_DEPTH;
  }

  /** Notes that a new object starts here, for {@link #claim}. */
  public void startObject() {
    openObject++;
  }

  /** Marks a key as seen in the object that is open here; returns false if it already was. */
  public boolean claim(Slot member) {
    boolean first = member.lastOwner != openObject;
    member.lastOwner = openObject;
    return first;
  }

  /** Returns what last came after a value here. */
  public KeyPrediction afterValue() {
    return afterValue;
  }

  /** Returns what last came after the opening brace of an object here. */
  public KeyPrediction afterBrace() {
    if (afterBrace == null) {
      afterBrace = new KeyPrediction(this, '}', /* followsValue= */ false);
    }
    return afterBrace;
  }

  /** Returns what last came after the opening bracket of a list here. */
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
