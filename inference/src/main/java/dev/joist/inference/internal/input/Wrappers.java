package dev.joist.inference.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.inference.FieldPath;
import dev.joist.inference.internal.parse.Defect;
import dev.joist.inference.internal.parse.Parsed;
import dev.joist.inference.internal.parse.ValueParser;
import dev.joist.inference.internal.rules.RecordRule;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.inference.spi.tape.Tape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the keys of the objects that wrap a list of records, which are never parsed whole. */
final class Wrappers {
  private static final Member UNFINISHED = new Member("", -1, null);

  /** A key and the offset of its value; or a defect; or, with neither, a need for more bytes. */
  record Member(String key, int valueStart, @Nullable Defect defect) {}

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
                : Defect.needsRelaxedSyntax(at, "a key without quotes"));
      }
      return afterKey(new String(in, at, end - at, UTF_8), in, gaps, end);
    }
    int token = tape.size();
    Parsed parsed = parser.parse(at, gaps.limit(), gaps.more());
    if (!(parsed instanceof Parsed.Whole whole)) {
      return parsed instanceof Parsed.Broken broken ? failed(broken.defect()) : UNFINISHED;
    }
    String key = tape.text(token);
    tape.truncate(token);
    return afterKey(key, in, gaps, whole.end());
  }

  static FieldPath path(List<String> keys) {
    FieldPath path = FieldPath.ROOT;
    for (String key : keys) {
      path = path.key(key);
    }
    return path;
  }

  static Defect noList(Syntax syntax, int at) {
    String cause = "an object has no list at " + path(syntax.recordsPath());
    return Defect.of(RecordRule.NOT_AN_OBJECT, at, cause)
        .withFix("give --records the path of a list that every top-level object has");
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

  private static Member failed(Defect defect) {
    return new Member("", -1, defect);
  }
}
