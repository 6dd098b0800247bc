package dev.joist.core.text;

import java.util.HexFormat;

/**
 * Quotes and escapes text from users and their data, so that a terminal, a CI log or a shell does
 * not interpret it.
 */
public final class Quoting {
  private Quoting() {}

  /** Returns the text as a quoted JSON string, with the escapes of {@link #printable}. */
  public static String json(String text) {
    return '"' + printable(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /**
   * Replaces with JSON escapes the characters that are invisible, or that a terminal or a CI log
   * could treat as a command.
   */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    int previous = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(previous)) {
      int c = text.codePointAt(at);
      if (c == '\n' || c == '\r' || c == '\t') {
        out.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      } else if (isUnseen(c) || (c == '#' && previous == '#')) {
        // The second # of ## is escaped too, because CI systems treat ##[...] and ##vso[...]
        // anywhere in a log line as commands.
        for (char unit : Character.toChars(c)) {
          out.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      } else {
        out.appendCodePoint(c);
      }
      previous = c;
    }
    return out.toString();
  }

  /** Quotes the text, if necessary, so that a POSIX shell reads it as a single argument. */
  public static String shell(String text) {
    if (text.contains("'") && text.chars().noneMatch(c -> "\"$`\\!".indexOf(c) >= 0)) {
      return '"' + text + '"';
    }
    return text.matches("[\\w.:=/-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private static boolean isUnseen(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      case Character.SPACE_SEPARATOR -> c != ' ';
      default -> c == 0xFFFE || c == 0xFFFF || (c >= 0xFDD0 && c <= 0xFDEF); // noncharacters
    };
  }
}
