package dev.joist.core.parse;

import dev.joist.core.Kind;
import dev.joist.core.tape.Slot;
import dev.joist.core.text.Option;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The reason why some text is not a valid record. The error is located by a byte offset, because
 * line numbers are not yet known during parsing.
 *
 * @param key the path of the JSON key that {@code cause} is about, or null if the error is about
 *     the whole record
 * @param offset the error's offset in the buffer being parsed
 * @param cause what is wrong, without quoting any data value
 * @param fix advice for the user, or empty to give the default advice for this sort of error
 */
public record ParseError(Sort sort, @Nullable Slot key, int offset, String cause, String fix) {
  /** The category of an error. */
  public enum Sort {
    MALFORMED,
    NOT_AN_OBJECT,
    DUPLICATE_KEY,
    LIMIT
  }

  /** Returns an error for text that is not JSON, with the default advice. */
  public static ParseError malformed(int offset, String cause) {
    return of(Sort.MALFORMED, offset, cause);
  }

  /** Returns an error about a whole record, with the default advice. */
  public static ParseError of(Sort sort, int offset, String cause) {
    return new ParseError(sort, null, offset, cause, "");
  }

  /**
   * Returns an error for syntax that only {@code --relaxed-syntax} accepts. {@code what} names that
   * syntax, such as "comments".
   */
  public static ParseError needsRelaxedSyntax(int offset, String what) {
    return malformed(
            offset, "JSON does not allow " + what + ", but " + Option.RELAXED_SYNTAX + " does")
        .withFix("write strict JSON, or read it as it is with " + Option.RELAXED_SYNTAX);
  }

  /**
   * Returns an error for the first NUL byte between two offsets, if there is one. Report this error
   * in preference to any other syntax error in that range, because the NUL is the likely root
   * cause.
   */
  public static Optional<ParseError> nulIn(byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] == 0) {
        return Optional.of(nul(at));
      }
    }
    return Optional.empty();
  }

  static ParseError nul(int offset) {
    return malformed(
            offset,
            "the text has NULs, as a crashed writer leaves them, or is UTF-16 without a byte order mark")
        .withFix("remove the NULs; or convert UTF-16 with iconv -f utf-16le -t utf-8");
  }

  public static ParseError duplicateKey(Slot key, int offset) {
    return new ParseError(Sort.DUPLICATE_KEY, key, offset, "appears twice in one object", "");
  }

  /** Returns whether a record's only error is that it is {@code null}. */
  public static boolean isOfNull(List<ParseError> errors) {
    return errors.size() == 1
        && errors.get(0).equals(notAnObject(Kind.NULL, errors.get(0).offset()));
  }

  public static ParseError notAnObject(Kind kind, int offset) {
    return of(Sort.NOT_AN_OBJECT, offset, "a record is " + kind.phrase() + ", not an object");
  }

  public static ParseError recordTooLong(int offset) {
    return of(Sort.LIMIT, offset, "a record is longer than 256 MiB")
        .withFix(
            "split the record; if it only wraps a list of records, name that with "
                + Option.RECORDS.taking("PATH"));
  }

  public ParseError withFix(String fix) {
    return new ParseError(sort, key, offset, cause, fix);
  }
}
