package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/**
 * Writes a parsed value from a {@link Tape}, a flat list of tokens, as strict, compact JSON.
 * Numbers keep the spelling they had in the input. That includes the NaN and Infinity of relaxed
 * syntax, which strict JSON does not have.
 */
public final class JsonText {
  private static final int EXCERPT_BYTES = 60;

  /**
   * A note that {@link Tape#label} can attach to a string token, to change how the string is
   * written.
   */
  public enum Label {
    /** The string already holds JSON text, and is written without quotes or escaping. */
    JSON
  }

  private JsonText() {}

  /** Appends the value at {@code token} to {@code out} as JSON. */
  public static void write(Tape tape, int token, ByteSink out) {
    switch (tape.tag(token)) {
      case Tape.NULL -> out.writeText("null");
      case Tape.FALSE -> out.writeText("false");
      case Tape.TRUE -> out.writeText("true");
      case Tape.INTEGER -> out.writeText(Long.toString(tape.integer(token)));
      case Tape.NUMBER ->
          out.write(tape.textArray(token), tape.textStart(token), tape.textLength(token));
      case Tape.STRING -> {
        if (tape.labelOf(token) == Label.JSON) {
          out.write(tape.textArray(token), tape.textStart(token), tape.textLength(token));
        } else {
          string(tape.textArray(token), tape.textStart(token), tape.textLength(token), out);
        }
      }
      default -> container(tape, token, out);
    }
  }

  /** Returns the value at {@code token} as JSON. */
  public static String of(Tape tape, int token) {
    ByteSink out = new ByteSink();
    write(tape, token, out);
    return out.toString();
  }

  /**
   * Returns a short form of the value at {@code token}, for a report. Text is cut after 60 bytes,
   * and the contents of an object or list are shown as "...".
   */
  public static String excerpt(Tape tape, int token) {
    return switch (tape.tag(token)) {
      case Tape.OBJECT -> tape.isEmpty(token) ? "{}" : "{...}";
      case Tape.LIST -> tape.isEmpty(token) ? "[]" : "[...]";
      case Tape.STRING -> '"' + textExcerpt(tape, token) + '"';
      case Tape.NUMBER -> textExcerpt(tape, token);
      case Tape.INTEGER -> Long.toString(tape.integer(token));
      default -> of(tape, token);
    };
  }

  /**
   * Returns at most the first 60 bytes of some UTF-8 text, cut between characters, followed by
   * "..." if anything was cut off.
   */
  public static String excerpt(byte[] text, int start, int length) {
    int kept = Math.min(length, EXCERPT_BYTES);
    while (kept > 0 && kept < length && Utf8.isContinuation(text[start + kept])) {
      kept--;
    }
    return new String(text, start, kept, UTF_8) + (kept < length ? "..." : "");
  }

  private static String textExcerpt(Tape tape, int token) {
    return excerpt(tape.textArray(token), tape.textStart(token), tape.textLength(token));
  }

  private static void container(Tape tape, int token, ByteSink out) {
    boolean object = tape.tag(token) == Tape.OBJECT;
    out.write(object ? '{' : '[');
    for (int child = token + 1, end = tape.next(token); child < end; child = tape.next(child)) {
      if (child > token + 1) {
        out.write(',');
      }
      if (object) {
        Slot member = tape.slot(child);
        string(member.key(), 0, member.keyLength(), out);
        out.write(':');
      }
      write(tape, child, out);
    }
    out.write(object ? '}' : ']');
  }

  /** Appends valid UTF-8 as a JSON string. */
  public static void string(byte[] text, int start, int length, ByteSink out) {
    out.write('"');
    int plainFrom = start;
    for (int at = start; at < start + length; at++) {
      byte b = text[at];
      if (b == '"' || b == '\\' || (b >= 0 && b < ' ')) {
        out.write(text, plainFrom, at - plainFrom);
        out.write(escape(b));
        plainFrom = at + 1;
      }
    }
    out.write(text, plainFrom, start + length - plainFrom);
    out.write('"');
  }

  /** Returns how a JSON string spells a quote, a backslash or a control character. */
  public static byte[] escape(byte special) {
    return spell((char) special).getBytes(UTF_8);
  }

  private static String spell(char c) {
    return switch (c) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(c);
    };
  }
}
