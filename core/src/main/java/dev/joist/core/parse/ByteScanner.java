package dev.joist.core.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Digits;
import dev.joist.core.tape.KeyPrediction;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Slots;
import dev.joist.core.tape.Tape;

/**
 * The fast parser: parses one strict JSON object into a flat list of tokens (a {@link Tape}),
 * several bytes at a time. Each token has a {@link Slot}, which is its path in the record.
 *
 * <p>The scanner never reports an error. On invalid or unusual input it gives up, and {@link
 * JacksonParser} parses the record instead. Each parsing method takes the offset of a value's first
 * byte and returns the offset after its last. A method that gives up at some offset returns {@code
 * ~offset}, which is negative.
 *
 * <p>The scanner needs no checks for the end of the data. The data is followed by a zero byte,
 * which is invalid in any JSON token and so stops the scan.
 */
final class ByteScanner {
  private static final int TRUE = spelling("true");
  private static final int NULL = spelling("null");
  private static final int ALSE = spelling("alse");

  /** The most digits that always fit in an unsigned 64-bit integer. */
  private static final int UNSIGNED_DIGITS = 19;

  private final Tape tape;
  private final Slots slots;
  private final byte[] in;
  private final StringScanner strings;
  private boolean sawLineBreak;

  /** The path in the record ({@link Slot}) of the key that {@link #key} last read. */
  private Slot lastKey;

  ByteScanner(Tape tape) {
    this.tape = tape;
    slots = tape.slots();
    in = tape.source();
    strings = new StringScanner(in, tape.copies());
    lastKey = slots.record();
  }

  /**
   * Parses the object that starts at {@code at}. Each turn of the loop takes a scalar or an opening
   * bracket, then any closing brackets, then the text that leads to the next value.
   */
  int record(int at) {
    sawLineBreak = false;
    // The JIT compiler would read a field again after each call, and keeps a variable in a
    // register.
    byte[] in = this.in;
    Slot slot = slots.record();
    while (true) {
      byte first = in[at];
      KeyPrediction prediction;
      if (first == '"') {
        at = string(in, at, slot);
        prediction = slot.afterValue();
      } else if (first == '{') {
        at = openObject(at, slot);
        prediction = slot.afterBrace();
      } else if (first == '[') {
        at = openList(at, slot);
        prediction = slot.afterBracket();
      } else if (first > ' ') {
        at = first <= '9' ? number(at, slot) : literal(at, slot);
        prediction = slot.afterValue();
      } else if (isBlank(first)) {
        at++;
        continue;
      } else {
        return ~at;
      }
      if (at < 0) {
        return at;
      }
      for (byte next = in[at]; next == prediction.closing() || next <= ' '; next = in[++at]) {
        if (next == prediction.closing()) {
          tape.close(prediction.container());
          if (prediction.container().isRecord()) {
            return at + 1;
          }
          prediction = prediction.container().afterValue();
        } else if (!isBlank(next)) {
          return ~at;
        }
      }
      at = prediction.isAt(in, at) ? at + prediction.length() : learn(prediction, at);
      slot = prediction.next();
      if (at < 0 || (prediction.closing() == '}' && !prediction.container().claim(slot))) {
        return at < 0 ? at : ~at;
      }
      if (prediction.hasLineBreak()) {
        sawLineBreak = true;
      }
    }
  }

  /** Returns whether the record last parsed has a line break in it. */
  boolean sawLineBreak() {
    return sawLineBreak;
  }

  private int openObject(int at, Slot slot) {
    tape.open(Tape.OBJECT, slot, at);
    slot.startObject();
    return slot.admitsObject() ? at + 1 : ~at;
  }

  private int openList(int at, Slot slot) {
    tape.open(Tape.LIST, slot, at);
    return slot.admitsList() ? at + 1 : ~at;
  }

  /**
   * Parses the text before the next value, such as {@code ,"name":}, and returns the offset of that
   * value. This is the slow path. The scanner normally skips such text by comparing it with a
   * {@link KeyPrediction}, which holds the text last seen at the same point of a record. After a
   * mismatch, this method parses the text and updates the prediction.
   */
  private int learn(KeyPrediction prediction, int start) {
    if (prediction.followsValue() && in[start] != ',') {
      return ~start;
    }
    boolean sawLineBreakBefore = sawLineBreak;
    sawLineBreak = false;
    int at = prediction.followsValue() ? skipBlanks(start + 1) : start;
    boolean keyed = prediction.closing() == '}';
    at = keyed ? key(at, prediction.container()) : at;
    if (at >= 0) {
      at = skipBlanks(at);
      prediction.learn(
          in,
          start,
          at - start,
          sawLineBreak,
          keyed ? lastKey : slots.element(prediction.container()));
    }
    sawLineBreak = sawLineBreakBefore;
    return at;
  }

  /** Reads a key and its colon. */
  private int key(int at, Slot object) {
    if (in[at] != '"') {
      return ~at;
    }
    int end = StringScanner.endOfPlainText(in, at + 1);
    if (in[end] == '"') {
      lastKey = slots.member(object, in, at + 1, end++ - at - 1);
    } else {
      end = escapedKey(at, end, object);
    }
    if (end < 0 || lastKey.keyLength() > Limits.KEY_BYTES) {
      return end < 0 ? end : ~at;
    }
    end = skipBlanks(end);
    return in[end] == ':' ? end + 1 : ~end;
  }

  private int escapedKey(int at, int firstEscape, Slot object) {
    ByteSink copies = tape.copies();
    int start = copies.size();
    int end = strings.unescape(at + 1, firstEscape);
    lastKey = slots.member(object, copies.array(), start, copies.size() - start);
    copies.resize(start);
    return end;
  }

  private int string(byte[] in, int at, Slot slot) {
    int end = StringScanner.endOfPlainText(in, at + 1);
    if (in[end] != '"') {
      return in[end] == '\\' ? escapedString(at, end, slot) : ~end;
    }
    tape.addText(Tape.STRING, slot, at, at + 1, end - at - 1);
    return end + 1;
  }

  private int escapedString(int at, int firstEscape, Slot slot) {
    int start = tape.copies().size();
    int end = strings.unescape(at + 1, firstEscape);
    tape.addCopied(Tape.STRING, slot, at, start);
    return end;
  }

  private int number(int at, Slot slot) {
    boolean negative = in[at] == '-';
    int first = negative ? at + 1 : at;
    int end = first;
    long magnitude = 0;
    for (int count = Long.BYTES; count == Long.BYTES; end += count) {
      long word = Bytes.word(in, end);
      count = Digits.leading(word);
      magnitude = Digits.append(magnitude, word, count);
    }
    if (end == first || (in[first] == '0' && end > first + 1)) {
      return ~first;
    }
    long value = negative ? -magnitude : magnitude;
    // If the value's sign differs from the literal's, the number overflowed a long or is -0.
    boolean fits = end - first <= UNSIGNED_DIGITS && (value < 0) == negative;
    if (!fits || in[end] == '.' || isExponent(in[end])) {
      return restOfNumber(at, end, slot);
    }
    tape.add(Tape.INTEGER, slot, at, value);
    return end;
  }

  private int restOfNumber(int start, int at, Slot slot) {
    if (in[at] == '.') {
      at = digits(at + 1);
    }
    if (at >= 0 && isExponent(in[at])) {
      at = digits(in[at + 1] == '+' || in[at + 1] == '-' ? at + 2 : at + 1);
    }
    if (at < 0 || at - start > Limits.NUMBER_LENGTH) {
      return at < 0 ? at : ~start;
    }
    tape.addText(Tape.NUMBER, slot, start, start, at - start);
    return at;
  }

  private int digits(int start) {
    int at = start;
    for (int count = Long.BYTES; count == Long.BYTES; at += count) {
      count = Digits.leading(Bytes.word(in, at));
    }
    return at > start ? at : ~at;
  }

  private int literal(int at, Slot slot) {
    int four = Bytes.int32(in, at);
    if (four == NULL || four == TRUE) {
      tape.add(four == NULL ? Tape.NULL : Tape.TRUE, slot, at, 0);
      return at + 4;
    }
    if (in[at] == 'f' && Bytes.int32(in, at + 1) == ALSE) {
      tape.add(Tape.FALSE, slot, at, 0);
      return at + 5;
    }
    return ~at;
  }

  private int skipBlanks(int at) {
    while (in[at] <= ' ' && isBlank(in[at])) {
      at++;
    }
    return at;
  }

  /** Returns whether a byte is white space, and notes a line break. */
  private boolean isBlank(byte b) {
    if (b == '\n' || b == '\r') {
      sawLineBreak = true;
      return true;
    }
    return b == ' ' || b == '\t';
  }

  private static boolean isExponent(byte b) {
    return b == 'e' || b == 'E';
  }

  private static int spelling(String fourLetters) {
    return Bytes.int32(fourLetters.getBytes(US_ASCII), 0);
  }
}
