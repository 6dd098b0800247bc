package dev.joist.inference.internal.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.Bytes;
import dev.joist.inference.spi.tape.Limits;
import dev.joist.inference.spi.tape.Slot;
import dev.joist.inference.spi.tape.Slots;
import dev.joist.inference.spi.tape.Tape;

/**
 * Parses one strict JSON object onto a tape, several bytes a step.
 *
 * <p>It only ever says yes. Anything wrong or unusual is declined, and left to {@link
 * JacksonParser}. Each method takes the offset of a value's first byte and returns the offset after
 * its last, or, if it declines, the complement of the offset at which it gave up.
 *
 * <p>There are no checks for the end of the data: a zero byte follows it, which no token takes.
 */
final class ByteScanner {
  private static final int TRUE = spelling("true");
  private static final int NULL = spelling("null");
  private static final int ALSE = spelling("alse");

  /** Any number of this many digits fits in 64 bits without its sign. */
  private static final int UNSIGNED_DIGITS = 19;

  private final Tape tape;
  private final Slots slots;
  private final byte[] in;
  private final StringScanner strings;
  private boolean sawLineBreak;

  /** The slot of the key that {@link #key} last read. */
  private Slot lastKey;

  ByteScanner(Tape tape) {
    this.tape = tape;
    slots = tape.slots();
    in = tape.source();
    strings = new StringScanner(in, tape.copies());
    lastKey = slots.record();
  }

  /** Parses the object that starts at {@code at}. */
  int record(int at) {
    sawLineBreak = false;
    return object(at, slots.record());
  }

  /** Returns whether the last record spans lines. */
  boolean sawLineBreak() {
    return sawLineBreak;
  }

  private int object(int at, Slot slot) {
    if (!slot.admitsObject()) {
      return ~at;
    }
    int token = tape.open(Tape.OBJECT, slot, at);
    long identity = slots.newObject();
    int length = 0;
    Slot previous = null;
    at = skipBlanks(at + 1);
    while (in[at] == '"') {
      Slot member = previous == null ? slot.firstMember() : previous.nextMember();
      if (member != null && member.isSpelledAt(in, at + 1)) {
        at += member.keyLength() + 2;
      } else {
        at = key(at, slot);
        if (at < 0) {
          return at;
        }
        member = lastKey;
        member.follows(previous);
      }
      at = skipBlanks(at);
      if (in[at] != ':' || !member.claim(identity)) {
        return ~at;
      }
      at = value(skipBlanks(at + 1), member);
      if (at < 0) {
        return at;
      }
      length++;
      at = skipBlanks(at);
      if (in[at] != ',') {
        return close(token, length, at, '}');
      }
      previous = member;
      at = skipBlanks(at + 1);
    }
    return length == 0 ? close(token, 0, at, '}') : ~at;
  }

  private int list(int at, Slot slot) {
    if (!slot.admitsList()) {
      return ~at;
    }
    int token = tape.open(Tape.LIST, slot, at);
    at = skipBlanks(at + 1);
    if (in[at] == ']') {
      return close(token, 0, at, ']');
    }
    Slot element = slots.element(slot);
    for (int length = 1; ; length++) {
      at = value(at, element);
      if (at < 0) {
        return at;
      }
      at = skipBlanks(at);
      if (in[at] != ',') {
        return close(token, length, at, ']');
      }
      at = skipBlanks(at + 1);
    }
  }

  private int close(int token, int length, int at, char bracket) {
    tape.close(token, length);
    return in[at] == bracket ? at + 1 : ~at;
  }

  private int value(int at, Slot slot) {
    byte first = in[at];
    if (first == '"') {
      return string(at, slot);
    }
    if (first <= '9') {
      return number(at, slot);
    }
    if (first == '{') {
      return object(at, slot);
    }
    return first == '[' ? list(at, slot) : literal(at, slot);
  }

  private int key(int at, Slot object) {
    int end = strings.endOfPlainText(at + 1);
    if (in[end] == '"' && end - at - 1 <= Limits.KEY_BYTES) {
      lastKey = slots.member(object, in, at + 1, end - at - 1);
      return end + 1;
    }
    ByteSink copies = tape.copies();
    int start = copies.size();
    end = strings.unescape(at + 1, end);
    int length = copies.size() - start;
    if (end < 0 || length > Limits.KEY_BYTES) {
      return end < 0 ? end : ~at;
    }
    lastKey = slots.member(object, copies.array(), start, length);
    copies.resize(start);
    return end;
  }

  private int string(int at, Slot slot) {
    int end = strings.endOfPlainText(at + 1);
    if (in[end] != '"') {
      return escapedString(at, end, slot);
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
    for (; isDigit(in[end]); end++) {
      magnitude = magnitude * 10 + (in[end] - '0');
    }
    if (end == first || (in[first] == '0' && end > first + 1)) {
      return ~first;
    }
    long value = negative ? -magnitude : magnitude;
    // A sign that came out wrong means overflow, or -0.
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
    while (isDigit(in[at])) {
      at++;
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
    return in[at] > ' ' ? at : skipSomeBlanks(at);
  }

  private int skipSomeBlanks(int at) {
    for (; ; at++) {
      byte b = in[at];
      if (b == '\n' || b == '\r') {
        sawLineBreak = true;
      } else if (b != ' ' && b != '\t') {
        return at;
      }
    }
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private static boolean isExponent(byte b) {
    return b == 'e' || b == 'E';
  }

  private static int spelling(String fourLetters) {
    return Bytes.int32(fourLetters.getBytes(US_ASCII), 0);
  }
}
