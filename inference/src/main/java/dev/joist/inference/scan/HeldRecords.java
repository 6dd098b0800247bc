package dev.joist.inference.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.chunk.Framer;
import dev.joist.core.chunk.Piece;
import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.Parsed;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Tape;
import dev.joist.core.text.Option;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a piece of a rejects file as the records that its lines hold. {@link Reject} writes those
 * lines.
 *
 * <p>A tape's tokens point into its buffer, so each record's text is put into a copy of the chunk,
 * over the line that held it. It always fits, since quoting never shortens a text. Each record is
 * parsed alone, so that two broken records cannot join into a valid one.
 */
final class HeldRecords implements Framer.Listener {
  private static final String NOT_AN_OBJECT = RecordRules.of(ParseError.Sort.NOT_AN_OBJECT).name();

  private static final String FIX_FOR_A_LINE =
      "restore the line as "
          + Option.REJECTS
          + " wrote it, or for plain records leave out "
          + Option.FROM_REJECTS;

  private final Tape lines = new Tape();
  private final Tape tape;
  private final ValueParser parser;
  private final Syntax syntax;
  private final Framer.Listener next;

  /**
   * The source that each line names, by the line's offset; empty for a line that is not one of a
   * rejects file.
   */
  private final NavigableMap<Integer, Optional<RecordSource>> sources = new TreeMap<>();

  /**
   * @param tape the tape for the held records, whose buffer is a copy of the chunk
   * @param syntax the syntax of the input that the records came from
   */
  HeldRecords(Tape tape, ValueParser parser, Syntax syntax, Framer.Listener next) {
    this.tape = tape;
    this.parser = parser;
    this.syntax = syntax;
    this.next = next;
  }

  void read(byte[] chunk, Piece piece) {
    lines.reset(chunk);
    Framer.read(
        lines,
        new ValueParser(lines, /* relaxed= */ false, /* scan= */ true),
        Syntax.STRICT,
        piece,
        this);
  }

  /** Returns where the record at an offset came from, if its line says so. */
  Optional<RecordSource> sourceAt(int offset) {
    return Optional.ofNullable(sources.floorEntry(offset)).flatMap(Map.Entry::getValue);
  }

  @Override
  public void record(int line, int start, int end, boolean oneLine) {
    int plain = string(line, Reject.RECORD);
    int holder = plain >= 0 ? plain : string(line, Reject.RECORD_BASE64);
    byte[] text = holder < 0 ? null : decode(holder, /* isBase64= */ plain < 0);
    int number = lines.member(line, Reject.LINE);
    if (text == null
        || string(line, Reject.RULE) < 0
        || string(line, Reject.FILE) < 0
        || number < 0
        || lines.tag(number) != Tape.INTEGER) {
      reject(
          List.of(
              ParseError.malformed(
                  start,
                  "a line is not one of a rejects file, with its file, line, rule and record")),
          start,
          end);
    } else {
      PathFields added = pathFieldsOf(line);
      sources.put(
          start,
          Optional.of(
              new RecordSource(
                  lines.text(string(line, Reject.FILE)), lines.integer(number), added)));
      // One byte before the record stays free, for the brace that parseMember adds.
      System.arraycopy(text, 0, tape.source(), start + 1, text.length);
      parse(
          start + 1,
          start + 1 + text.length,
          lines.text(string(line, Reject.RULE)),
          added.before(next, tape));
    }
    lines.truncate(line);
  }

  @Override
  public void topLevel(int start, boolean list) {}

  @Override
  public void leaveOut(List<String> keys) {}

  @Override
  public void reject(List<ParseError> errors, int start, int end) {
    sources.put(start, Optional.empty());
    next.reject(errors.stream().map(error -> error.withFix(FIX_FOR_A_LINE)).toList(), start, end);
  }

  @Override
  public void halt(ParseError error, int start) {
    next.halt(error, start);
  }

  private void parse(int start, int end, String rule, Framer.Listener records) {
    byte[] bytes = tape.source();
    if (syntax.isKeyed()
        && start < end
        && bytes[start] != '{'
        && parseMember(start, end, records)) {
      return;
    }
    bytes[end] = 0;
    int token = tape.size();
    List<ParseError> errors = parser.parseRecord(start, end);
    // An object that was rejected as "not an object" is no record. It should have held the list of
    // records.
    if (errors.isEmpty() && syntax.isWrapped() && rule.equals(NOT_AN_OBJECT)) {
      errors =
          List.of(
              ParseError.of(
                  ParseError.Sort.NOT_AN_OBJECT,
                  start,
                  "an object has no records at " + syntax.recordsLabel()));
    }
    if (errors.isEmpty()) {
      records.record(token, start, end, /* oneLine= */ false);
    } else {
      tape.truncate(token);
      records.reject(
          bytes[start] == '"' && errors.get(0).sort() == ParseError.Sort.MALFORMED
              ? List.of(
                  errors
                      .get(0)
                      .withFix(
                          "if the record starts with its key, give the same "
                              + Option.RECORDS
                              + " as when it was set aside"))
              : errors,
          start,
          end);
    }
  }

  /**
   * Parses a record that was the value of an object, and so was set aside with its key, as in
   * <code>"a1": {...}</code>. Returns false if the text has another form.
   */
  private boolean parseMember(int start, int end, Framer.Listener records) {
    byte[] bytes = tape.source();
    bytes[start - 1] = '{';
    bytes[end] = '}';
    bytes[end + 1] = 0;
    int token = tape.size();
    boolean isMember =
        parser.parse(start - 1, end + 1, /* more= */ false) instanceof Parsed.Whole whole
            && whole.end() == end + 1
            && !tape.isEmpty(token);
    tape.truncate(token);
    if (isMember) {
      Syntax keyed = new Syntax(List.of(), "", syntax.recordsKey(), syntax.relaxed(), false);
      Framer.read(tape, parser, keyed, Piece.whole(start - 1, end + 1), records);
    }
    return isMember;
  }

  /**
   * A line names its record's directories if they gave it fields. Before 0.5.0 it named only the
   * file.
   */
  private PathFields pathFieldsOf(int line) {
    int own = string(line, Reject.DIRECTORIES);
    int path = own < 0 && syntax.pathFields() ? string(line, Reject.FILE) : own;
    return path < 0 ? PathFields.NONE : PathFields.of(lines.text(path));
  }

  /** Returns the token of a line's member if that is a string, and otherwise -1. */
  private int string(int line, String key) {
    int member = lines.member(line, key);
    return member >= 0 && lines.tag(member) == Tape.STRING ? member : -1;
  }

  private byte @Nullable [] decode(int string, boolean isBase64) {
    try {
      return isBase64
          ? Base64.getDecoder().decode(lines.text(string))
          : lines.text(string).getBytes(UTF_8);
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }
}
