package dev.joist.core.tape;

/**
 * The text that last led from one spot in a record to the next value: a comma, blanks, a key and a
 * colon, exactly as they were written. Records mostly repeat it, and then two comparisons take the
 * place of parsing it.
 */
public final class KeyPrediction {
  private static final int COMPARED_BYTES = 2 * Long.BYTES;
  private static final int LONGEST = 128;
  private static final byte[] NO_REST = {};

  private final Slot container;
  private final byte closing;
  private final boolean followsValue;

  private Slot next;
  private int length;
  private boolean hasLineBreak;

  // The first 16 bytes of the text, as two masked words. A head of 1 under a mask of 0 equals no
  // input, so a new prediction matches nothing.
  private long head = 1;
  private long headMask;
  private long tail;
  private long tailMask;
  private byte[] rest = NO_REST;

  KeyPrediction(Slot container, char closing, boolean followsValue) {
    this.container = container;
    this.closing = (byte) closing;
    this.followsValue = followsValue;
    next = container;
  }

  /** Returns the {@link Slot}, or path, of the object or list that the predicted text lies in. */
  public Slot container() {
    return container;
  }

  /**
   * Returns the bracket that closes the container, which may appear instead of the predicted text.
   */
  public byte closing() {
    return closing;
  }

  /**
   * Returns true if the predicted text follows a value, and so starts with a comma. Returns false
   * if it follows an opening bracket.
   */
  public boolean followsValue() {
    return followsValue;
  }

  /** Returns the slot of the value that comes after the predicted text. */
  public Slot next() {
    return next;
  }

  public int length() {
    return length;
  }

  public boolean hasLineBreak() {
    return hasLineBreak;
  }

  /**
   * Returns whether the predicted text is at this offset. The buffer must have {@link
   * Bytes#PADDING} spare bytes after its data.
   */
  public boolean isAt(byte[] json, int at) {
    long difference =
        ((Bytes.word(json, at) & headMask) ^ head)
            | ((Bytes.word(json, at + Long.BYTES) & tailMask) ^ tail);
    return difference == 0
        && (length <= COMPARED_BYTES
            || Bytes.equal(json, at + COMPARED_BYTES, rest, 0, length - COMPARED_BYTES));
  }

  /**
   * Replaces the prediction with text that was just parsed, and the slot of the value after that
   * text. Text longer than 128 bytes never matches later.
   */
  public void learn(byte[] json, int at, int length, boolean hasLineBreak, Slot next) {
    this.length = length;
    this.hasLineBreak = hasLineBreak;
    this.next = next;
    headMask = length > LONGEST ? 0 : Bytes.firstBytes(length);
    head = length > LONGEST ? 1 : Bytes.word(json, at) & headMask;
    tailMask = Bytes.firstBytes(length - Long.BYTES);
    tail = Bytes.word(json, at + Long.BYTES) & tailMask;
    if (length > COMPARED_BYTES && length <= LONGEST) {
      if (rest.length < length) {
        rest = new byte[length + Bytes.PADDING];
      }
      Bytes.copy(json, at + COMPARED_BYTES, rest, 0, length - COMPARED_BYTES);
    }
  }
}
