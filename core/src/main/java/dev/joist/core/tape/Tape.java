package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Parsed records as a flat list of tokens. Each value is one token, in document order, and an
 * object or list comes before its contents. Tokens are numbered from 0. Each has a tag, which is
 * its JSON type, and a {@link Slot}, which is its path in the record. Only complete, well-formed
 * records stay on a tape.
 *
 * <p>The buffer that was parsed is called the source. The UTF-8 text of a string or number normally
 * stays there, and the token points to it. Some text, such as a string with escapes, is copied to a
 * second buffer instead. A tape belongs to one thread at a time, and is reused for one chunk of
 * input after another.
 */
public final class Tape {
  public static final int NULL = 0;
  public static final int FALSE = 1;
  public static final int TRUE = 2;

  /** An integer literal within 64 bits, other than {@code -0}. */
  public static final int INTEGER = 3;

  /** Any other number, kept as it was written. */
  public static final int NUMBER = 4;

  public static final int STRING = 5;
  public static final int OBJECT = 6;
  public static final int LIST = 7;

  public static final int TOKEN_BYTES = 2 * Long.BYTES;

  private static final int COPIED = 1;
  private static final int CLASS_SHIFT = 1;
  private static final int TAG_BITS = 3;
  private static final long SLOT_BITS = Integer.toUnsignedLong(bitsOfSlot(-1));

  /**
   * The most slots that {@link #reset} keeps for the next chunk. If there are more paths than this,
   * the JSON keys are probably data such as user ids, and keeping their slots would leak memory.
   */
  private static final int MOST_SLOTS_KEPT = 1 << 15;

  private static final int CACHE_LINE = 64;

  /** The processor fetches the rest of a longer record by itself. */
  private static final int PREFETCHED_LINES = 5;

  private static final Kind[] KINDS = {
    Kind.NULL,
    Kind.BOOLEAN,
    Kind.BOOLEAN,
    Kind.NUMBER,
    Kind.NUMBER,
    Kind.STRING,
    Kind.OBJECT,
    Kind.LIST
  };

  private final ByteSink copies = new ByteSink();
  private Slots slots = new Slots();
  private byte[] source = new byte[0];

  /** Keeps the compiler from removing the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  /**
   * The tokens, two longs each. The first long packs the source offset, the slot, the tag and the
   * {@code COPIED} bit. The second long depends on the tag. For an integer it is the value. For a
   * string or any other number it is the start and length of the text. For an object or list it is
   * the index of the token after the contents.
   */
  private long[] words = new long[256];

  private int size;

  /**
   * The note that {@link #label} attached to each token, or null for a token with none. Most tapes
   * have no labels.
   */
  private @Nullable Object[] labels = {};

  /** Only tokens below this index can have an entry in {@code labels}. */
  private int labelled;

  private final int maxTokens;

  public Tape() {
    this(Integer.MAX_VALUE);
  }

  private Tape(int maxTokens) {
    this.maxTokens = maxTokens;
  }

  /**
   * Returns a tape that serves only to find where records end. It stops growing at about 65,536
   * tokens and overwrites earlier ones, so the tokens of a long record are not usable.
   */
  public static Tape forgetful() {
    return new Tape(1 << 16);
  }

  /** Empties the tape, for records that lie in {@code source}. */
  public void reset(byte[] source) {
    this.source = source;
    truncate(0);
    copies.resize(0);
    if (slots.count() > MOST_SLOTS_KEPT) {
      slots = new Slots();
    }
  }

  public byte[] source() {
    return source;
  }

  public Slots slots() {
    return slots;
  }

  /** Returns the number of tokens. */
  public int size() {
    return size;
  }

  /** Returns the token's tag: one of the constants from {@link #NULL} to {@link #LIST}. */
  public int tag(int token) {
    return classOf(token) & ((1 << TAG_BITS) - 1);
  }

  public Kind kind(int token) {
    return KINDS[tag(token)];
  }

  public int slotId(int token) {
    return classOf(token) >>> TAG_BITS;
  }

  /**
   * Returns a number below {@link #classes} that identifies the token's combination of slot and
   * tag, for use as an array index.
   */
  public int classOf(int token) {
    return (int) words[2 * token] >>> CLASS_SHIFT;
  }

  public int classes() {
    return slots.count() << TAG_BITS;
  }

  public Slot slot(int token) {
    return slots.get(slotId(token));
  }

  /** Returns where in the source the value starts. */
  public int offset(int token) {
    return high(words[2 * token]);
  }

  /**
   * Brings the start of some records into the processor's cache, for a caller that takes records
   * out of their order. These reads do not wait for one another, as those of a walk through each
   * record would.
   *
   * @param records holds their first tokens, at every {@code step}th index from {@code from} to
   *     {@code to}
   */
  public void prefetch(int[] records, int from, int to, int step) {
    long sum = 0;
    for (int line = 0; line < PREFETCHED_LINES; line++) {
      for (int i = from; i < to; i += step) {
        sum += words[Math.min(words.length - 1, 2 * records[i] + line * CACHE_LINE / Long.BYTES)];
      }
      for (int i = from; i < to && source.length > 0; i += step) {
        sum +=
            source[
                Math.min(source.length - 1, Math.max(0, offset(records[i])) + line * CACHE_LINE)];
      }
    }
    prefetched = sum;
  }

  /** Returns the token after this value and all that it holds. */
  public int next(int token) {
    return tag(token) >= OBJECT ? (int) words[2 * token + 1] : token + 1;
  }

  public long integer(int token) {
    return words[2 * token + 1];
  }

  /**
   * Returns the array that holds the text of a {@link #STRING} or {@link #NUMBER}. The array has
   * {@link Bytes#PADDING} spare bytes after its data.
   */
  public byte[] textArray(int token) {
    return (words[2 * token] & COPIED) == 0 ? source : copies.array();
  }

  public int textStart(int token) {
    return high(words[2 * token + 1]);
  }

  /** Counts the members of an object or the elements of a list. */
  public int length(int token) {
    int length = 0;
    for (int child = token + 1, end = next(token); child < end; child = next(child)) {
      length++;
    }
    return length;
  }

  /** Returns whether an object or list holds nothing. */
  public boolean isEmpty(int token) {
    return next(token) == token + 1;
  }

  public int textLength(int token) {
    return (int) words[2 * token + 1];
  }

  public String text(int token) {
    return new String(textArray(token), textStart(token), textLength(token), UTF_8);
  }

  /** Adds a null, a boolean, or an {@link #INTEGER} with its value. */
  public void add(int tag, Slot slot, int offset, long value) {
    long[] room = 2 * size < words.length ? words : makeRoom();
    int at = 2 * size++;
    room[at + 1] = value;
    room[at] = pair(offset, slot.tokenBits | tag << CLASS_SHIFT);
  }

  /** Adds a string or number whose text lies in the source. */
  public void addText(int tag, Slot slot, int offset, int start, int length) {
    add(tag, slot, offset, pair(start, length));
  }

  /**
   * Adds a hole, which is a special null that marks where a value was removed from a record. For
   * example, a value that violates the user's JSON Schema can be moved out of its field and stored
   * separately ("rescued"). The field then holds a hole.
   */
  public void addHole(Slot slot, int offset) {
    add(NULL, slot, offset, Long.MAX_VALUE);
  }

  public boolean isHole(int token) {
    return tag(token) == NULL && integer(token) != 0;
  }

  /**
   * Returns the buffer for text that does not appear verbatim in the source, such as strings with
   * their escapes resolved.
   */
  public ByteSink copies() {
    return copies;
  }

  /** Adds a string or number whose text was just written to {@link #copies}, from {@code start}. */
  public void addCopied(int tag, Slot slot, int offset, int start) {
    addText(tag, slot, offset, start, copies.size() - start);
    words[2 * size - 2] |= COPIED;
  }

  /** Adds a string or number from a Java string. */
  public void addCopy(int tag, Slot slot, int offset, String text) {
    int start = copies.size();
    copies.writeText(text);
    addCopied(tag, slot, offset, start);
  }

  /** Appends a copy of an earlier scalar token, and gives the copy another path ({@code slot}). */
  public void addAgain(int token, Slot slot) {
    addAgain(token, slot, 0);
  }

  /**
   * Appends a copy of one token with another path ({@code slot}). Call this for each token of a
   * value to copy the whole value.
   *
   * @param shift the copy's index minus the original's. An object or list token stores the index at
   *     which its contents end, so the copy needs that index adjusted by this amount.
   */
  public void addAgain(int token, Slot slot, int shift) {
    addCopyOf(token, (words[2 * token] & ~SLOT_BITS) | slot.tokenBits, shift);
  }

  /**
   * Appends copies of the tokens from {@code from} up to {@code to}, at the same slots. The range
   * must hold whole values.
   */
  public void repeat(int from, int to) {
    int shift = size - from;
    if (from < labelled || 2 * (to + shift) > words.length) {
      for (int token = from; token < to; token++) {
        addCopyOf(token, words[2 * token], shift);
      }
      return;
    }
    long[] all = words;
    for (int at = 2 * from, copy = 2 * size; at < 2 * to; at += 2, copy += 2) {
      all[copy] = all[at];
      all[copy + 1] = all[at + 1] + (long) containerBit(all[at]) * shift;
    }
    size = to + shift;
  }

  /**
   * Attaches a label to the scalar last added. A label is any note about one token, such as the
   * type that its value was cast to. Copies of the token keep the label.
   */
  public void label(Object label) {
    if (labels.length < size) {
      labels = Arrays.copyOf(labels, 2 * size);
    }
    labels[size - 1] = label;
    labelled = size;
  }

  public @Nullable Object labelOf(int token) {
    return token < labelled ? labels[token] : null;
  }

  public boolean hasLabels() {
    return labelled > 0;
  }

  /**
   * Looks up a key in the object at {@code token}, and returns the token of that key's value.
   * Returns -1 if the key is missing or {@code token} is not an object.
   */
  public int member(int token, String key) {
    int end = tag(token) == OBJECT ? next(token) : 0;
    for (int child = token + 1; child < end; child = next(child)) {
      if (slot(child).hasName(key)) {
        return child;
      }
    }
    return -1;
  }

  /**
   * Returns roughly how many bytes the value at {@code token} takes once it is stored in columns: 8
   * for each token, or a string's length if that is more.
   */
  public long weight(int token) {
    long bytes = 0;
    for (int part = token, end = next(token); part < end; part++) {
      int length = textLength(part);
      bytes += Math.max(Long.BYTES, tag(part) == STRING ? length : 0);
    }
    return bytes;
  }

  /** Starts an object or list. */
  public void open(int tag, Slot slot, int offset) {
    slot.openToken = size;
    add(tag, slot, offset, 0);
  }

  /** Ends the object or list that is open at a slot. */
  public void close(Slot slot) {
    words[2 * slot.openToken + 1] = size;
  }

  /**
   * Swaps the scalar at {@code token} with the object token right after it, so that the scalar
   * becomes the object's first member. The object is then at {@code token}.
   */
  public void moveIntoNext(int token) {
    for (int at = 2 * token; at < 2 * token + 2; at++) {
      long word = words[at];
      words[at] = words[at + 2];
      words[at + 2] = word;
    }
  }

  /**
   * Extends a closed object to the end of the tape, so that the values added after it become its
   * members.
   */
  public void extend(int object) {
    words[2 * object + 1] = size;
  }

  /** Removes every token from {@code token} on. */
  public void truncate(int token) {
    size = token;
    if (token < labelled) {
      Arrays.fill(labels, token, labelled, null);
      labelled = token;
    }
  }

  /** Returns a slot id, shifted to the position that it has in the first of a token's two longs. */
  static int bitsOfSlot(int id) {
    return id << TAG_BITS << CLASS_SHIFT;
  }

  private void addCopyOf(int token, long head, int shift) {
    long value = words[2 * token + 1] + (long) containerBit(head) * shift;
    long[] room = 2 * size < words.length ? words : makeRoom();
    int at = 2 * size++;
    room[at + 1] = value;
    room[at] = head;
    Object label = labelOf(token);
    if (label != null) {
      label(label);
    }
  }

  /**
   * Returns 1 for the first word of an object or list, whose tags are 6 and 7, and otherwise 0. It
   * needs no branch.
   */
  private static int containerBit(long head) {
    return (int) ((head >>> (CLASS_SHIFT + 1)) & (head >>> (CLASS_SHIFT + 2)) & 1);
  }

  private long[] makeRoom() {
    if (size < maxTokens) {
      words = Arrays.copyOf(words, 2 * (size + size / 2));
    } else {
      size /= 2;
    }
    return words;
  }

  private static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  private static int high(long pair) {
    return (int) (pair >>> Integer.SIZE);
  }
}
