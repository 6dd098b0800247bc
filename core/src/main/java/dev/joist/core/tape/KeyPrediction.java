package dev.joist.core.tape;

/**
 * A prediction of the text between two JSON values, which lets the parser skip that text instead of
 * parsing it. Records mostly repeat the same keys in the same order, so the prediction is the text
 * last seen at the same point of a record. For example, after the value of "id" the parser may
 * expect {@code , "name": } with exactly those blanks. Checking a prediction of up to 16 bytes
 * takes just two comparisons.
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

  // head and tail hold the first 16 bytes of the predicted text, eight each. Their masks clear any
  // bytes past the text's end. A new prediction has head = 1 and headMask = 0, so it matches no
  // input.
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

  /** Returns the path ({@link Slot}) of the object or list that the predicted text lies in. */
  public Slot container() {
    return container;
  }

  /**
   * Returns the bracket that closes the enclosing object or list. The input may have this bracket
   * instead of the predicted text.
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

  /** Returns the path ({@link Slot}) of the value that comes after the predicted text. */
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
   * Makes the text that was just parsed the new prediction. {@code next} is the path of the value
   * after that text. If the text is longer than 128 bytes, the prediction matches no input.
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
