package dev.joist.inference.internal.parse;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Kind;
import dev.joist.inference.internal.rules.RecordRule;
import java.util.Optional;

/**
 * One breach of a record rule, before its line is known.
 *
 * @param offset where in the chunk it lies
 * @param cause what is wrong, without any data value
 */
public record Defect(RecordRule rule, FieldPath path, int offset, String cause, String fix) {
  /** Returns text that is not JSON, with the rule's usual remedy. */
  public static Defect malformed(int offset, String cause) {
    return of(RecordRule.MALFORMED, offset, cause);
  }

  /** Returns a defect of a whole record, with the rule's usual remedy. */
  public static Defect of(RecordRule rule, int offset, String cause) {
    return new Defect(rule, FieldPath.ROOT, offset, cause, rule.doc().remedy());
  }

  /** Returns syntax that {@code --relaxed-syntax} would take. */
  public static Defect needsRelaxedSyntax(int offset, String what) {
    return malformed(offset, "JSON does not allow " + what + ", but --relaxed-syntax does")
        .withFix("write strict JSON, or read it as it is with --relaxed-syntax");
  }

  /** Returns the defect of the first NUL between two offsets, which explains any other there. */
  public static Optional<Defect> nulIn(byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] == 0) {
        return Optional.of(nul(at));
      }
    }
    return Optional.empty();
  }

  static Defect nul(int offset) {
    return malformed(
            offset,
            "the text has NULs, as a crashed writer leaves them, or is UTF-16 without a byte order mark")
        .withFix("remove the NULs; or convert UTF-16 with iconv -f utf-16le -t utf-8");
  }

  public static Defect duplicateKey(FieldPath path, int offset) {
    RecordRule rule = RecordRule.DUPLICATE_KEY;
    return new Defect(
        rule, path, offset, path + " appears twice in one object", rule.doc().remedy());
  }

  public static Defect notAnObject(Kind kind, int offset) {
    return of(RecordRule.NOT_AN_OBJECT, offset, "a record is " + kind.phrase() + ", not an object");
  }

  public static Defect recordTooLong(int offset) {
    return of(RecordRule.LIMIT, offset, "a record is longer than 256 MiB")
        .withFix(
            "split the record; if it only wraps a list of records, name that with --records PATH");
  }

  public Defect withFix(String fix) {
    return new Defect(rule, path, offset, cause, fix);
  }
}
