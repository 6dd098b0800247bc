package dev.joist.core.parse;

import dev.joist.core.tape.Lines;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewords Jackson's error messages for users. The new messages leave out the names of Jackson's
 * options. They also leave out any input data that Jackson quotes, since error reports end up in
 * logs.
 */
public final class SyntaxErrors {
  static final String TOO_DEEP = "a record nests deeper than 64 levels, or 16 lists";
  static final String LONG_KEY = "a key is longer than 10,000 bytes";
  static final String LONG_NUMBER = "a number is longer than 1,000 characters";

  private static final Pattern UNEXPECTED_CHARACTER =
      Pattern.compile("character \\(.*?code (\\d+).*?\\)\\)", Pattern.DOTALL);
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("CTRL-CHAR, code (\\d+)");
  private static final Pattern JACKSON_DETAIL =
      Pattern.compile("(?s) ?(\\((for|start marker|consider|not recognized)|: enable).*");
  private static final Pattern VALUE_KINDS = Pattern.compile(" \\(JSON String.*");

  private SyntaxErrors() {}

  static ParseError describe(JacksonException error, int at) {
    String message = error.getOriginalMessage();
    if (message.contains("CTRL-CHAR, code 0)")) {
      return ParseError.nul(at);
    }
    Matcher control = CONTROL_CHARACTER.matcher(message);
    if (message.startsWith("Illegal unquoted")
        && control.find()
        && !Lines.isBreak(Byte.parseByte(control.group(1)))) {
      return ParseError.needsRelaxedSyntax(
          at, "a raw control character (code " + control.group(1) + ") in a string");
    }
    if (message.contains("surrogate")) {
      return loneSurrogate(at);
    }
    return message.startsWith("Invalid UTF-8") && !message.contains("start byte")
        ? invalidUtf8(at)
        : ParseError.malformed(at, cause(message));
  }

  /** Returns whether relaxed syntax might accept the text that caused this error. */
  static boolean mayBeRelaxed(JacksonException error) {
    String message = error.getOriginalMessage();
    return message.startsWith("Unexpected c") || message.startsWith("Non-standard token");
  }

  /**
   * Returns an error that names the feature of relaxed syntax, such as single quotes, at which
   * strict parsing failed.
   */
  static ParseError relaxed(JacksonException error, byte[] in, int at) {
    String what =
        error.getOriginalMessage().startsWith("Non-standard token")
            ? "NaN or Infinity"
            : switch (in[at]) {
              case '\'' -> "single quotes";
              case '/', '#' -> "comments";
              case ']', '}' -> "a trailing comma";
              default -> "a key without quotes";
            };
    return ParseError.needsRelaxedSyntax(at, what);
  }

  static ParseError tooLong(JacksonException error, int at) {
    boolean key = error.getOriginalMessage().startsWith("Name");
    return ParseError.of(ParseError.Sort.LIMIT, at, key ? LONG_KEY : LONG_NUMBER);
  }

  static ParseError invalidUtf8(int at) {
    return ParseError.malformed(at, "the text is not valid UTF-8")
        .withFix("save the file as UTF-8; from Windows-1252, iconv -f cp1252 -t utf-8 does that");
  }

  static ParseError loneSurrogate(int at) {
    return ParseError.malformed(
            at, "a string has a lone surrogate: half of a character such as an emoji")
        .withFix("have the writer cut text between characters, not between UTF-16 units");
  }

  /** Returns the gist of one of Jackson's messages. */
  public static String cause(String message) {
    if (message.startsWith("Unrecognized token")) {
      return message.matches("(?s)Unrecognized token '(True|False|None)'.*")
          ? "True, False and None are Python; JSON has true, false and null"
          : "a word without quotes stands where a value should";
    }
    if (message.startsWith("Unexpected end-of-input")) {
      return "the text breaks off in the middle of a value";
    }
    if (message.startsWith("Unrecognized character escape")) {
      return "a backslash is followed by a character that JSON does not escape";
    }
    if (message.startsWith("Invalid UTF-8")) {
      return "a character outside ASCII, such as a curly quote, stands outside a string";
    }
    Matcher control = CONTROL_CHARACTER.matcher(message);
    if (control.find()) {
      return controlCharacter(Integer.parseInt(control.group(1)));
    }
    String plain =
        UNEXPECTED_CHARACTER
            .matcher(message)
            .replaceFirst(found -> Matcher.quoteReplacement(character(found.group(1))));
    plain = VALUE_KINDS.matcher(JACKSON_DETAIL.matcher(plain).replaceFirst("")).replaceFirst("");
    return plain.substring(0, 1).toLowerCase(Locale.ROOT) + plain.substring(1);
  }

  private static String controlCharacter(int code) {
    return switch (code) {
      case '\n', '\r' -> "a string is not closed before the end of its line";
      default -> "a control character (code " + code + ") is not escaped";
    };
  }

  /**
   * Describes an unexpected character, given its decimal code. The message quotes the character
   * only if it is punctuation. A letter, digit or non-ASCII character could be part of a secret in
   * the data, so it is left out.
   */
  private static String character(String code) {
    int c = Integer.parseInt(code);
    if (c >= 0x80) {
      return "character outside ASCII";
    }
    return Character.isLetterOrDigit(c) ? "character" : "character '" + (char) c + "'";
  }
}
