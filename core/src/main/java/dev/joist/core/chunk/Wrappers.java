package dev.joist.core.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.Parsed;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.Utf8;
import dev.joist.core.text.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of wrappers: the objects around a list of records, such as the outer object of
 * <code>{"data": [...]}</code>. A wrapper may be as large as its file, so it is read key by key and
 * never parsed whole.
 */
final class Wrappers {
  private static final Member UNFINISHED = new Member("", -1, null);

  /**
   * The result of reading a key: the key and the offset of its value, or else an error. If {@code
   * valueStart} is -1 and there is no error, more bytes are needed.
   */
  record Member(String key, int valueStart, @Nullable ParseError error) {}

  private Wrappers() {}

  static Member readKey(Tape tape, ValueParser parser, Gaps gaps, int at) {
    byte[] in = tape.source();
    if (in[at] != '"' && in[at] != '\'') {
      int end = at;
      while (end < gaps.limit() && (in[end] < 0 || Character.isJavaIdentifierPart(in[end]))) {
        end++;
      }
      if (end == at || !gaps.relaxed()) {
        return failed(
            end == at
                ? gaps.expected("a key", at)
                : ParseError.needsRelaxedSyntax(at, "a key without quotes"));
      }
      return Utf8.firstInvalid(in, at, end) >= 0
          ? failed(ParseError.malformed(at, "a key is not valid UTF-8"))
          : afterKey(new String(in, at, end - at, UTF_8), in, gaps, end);
    }
    // Fast path: read a plain ASCII key directly, because starting the parser for each key is slow.
    // There can be millions of keys when the records are the values of one object, as in {"a1":
    // {...}, "a2": {...}}.
    int plain = at + 1;
    while (plain < gaps.limit() && in[plain] >= ' ' && in[plain] != '"' && in[plain] != '\\') {
      plain++;
    }
    if (in[at] == '"' && plain < gaps.limit() && in[plain] == '"') {
      return afterKey(new String(in, at + 1, plain - at - 1, UTF_8), in, gaps, plain + 1);
    }
    int token = tape.size();
    Parsed parsed = parser.parse(at, gaps.limit(), gaps.more());
    if (!(parsed instanceof Parsed.Whole whole)) {
      return parsed instanceof Parsed.Broken broken ? failed(broken.error()) : UNFINISHED;
    }
    String key = tape.text(token);
    tape.truncate(token);
    return afterKey(key, in, gaps, whole.end());
  }

  static Slot slotOf(Tape tape, List<String> keys) {
    Slot slot = tape.slots().record();
    for (String key : keys) {
      slot = tape.slots().member(slot, key);
    }
    return slot;
  }

  static ParseError noList(Syntax syntax, int at) {
    String cause =
        "an object has no "
            + (syntax.isKeyed() ? "object" : "list")
            + " at "
            + syntax.recordsLabel();
    return ParseError.of(ParseError.Sort.NOT_AN_OBJECT, at, cause)
        .withFix(
            "give "
                + Option.RECORDS
                + " the path of a list that every top-level object has, or PATH.* for the values of an object");
  }

  static ParseError keyIsTaken(Slot field, int at) {
    return new ParseError(
        ParseError.Sort.DUPLICATE_KEY,
        field,
        at,
        "is a field of the record, so it cannot also take the record's key",
        "choose another name with " + Option.RECORDS_KEY.taking("NAME"));
  }

  private static Member afterKey(String key, byte[] in, Gaps gaps, int keyEnd) {
    int colon = gaps.skip(keyEnd, false);
    if (gaps.isCutShort(colon)) {
      return UNFINISHED;
    }
    if (colon >= gaps.limit() || in[colon] != ':') {
      return failed(gaps.expected("a colon", colon));
    }
    int value = gaps.skip(colon + 1, false);
    if (gaps.isCutShort(value)) {
      return UNFINISHED;
    }
    return value < gaps.limit()
        ? new Member(key, value, null)
        : failed(gaps.expected("a value", value));
  }

  private static Member failed(ParseError error) {
    return new Member("", -1, error);
  }
}
