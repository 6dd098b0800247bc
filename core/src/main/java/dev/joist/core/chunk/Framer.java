package dev.joist.core.chunk;

import static java.util.Objects.requireNonNull;

import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.Parsed;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the records in part of a file (a {@link Piece}), and parses them into a flat list of tokens
 * (a {@link Tape}). This class also decides where reading resumes after a malformed record.
 *
 * <p>Records may stand at the top level, as in JSON Lines, or in a top-level list. They may also be
 * the elements of a nested list, as in <code>{"data": [...]}</code>, or the values of an object. An
 * object on the path to the records, such as the outer object in that example, is called a wrapper.
 *
 * <p>The {@link Cutter} uses this class to split a file into chunks, and worker threads use the
 * same class to parse those chunks. The cutter and the workers therefore always agree on where a
 * record ends.
 *
 * <p>Reading advances in steps. Each step consumes one record, bracket, comma or wrapper key. If
 * the buffer ends in the middle of a step, the step consumes nothing and can be retried with more
 * input.
 */
public final class Framer {
  /** Callbacks that receive each record and each error, in the order of the file. */
  public interface Listener {
    /**
     * Called when a valid record has been added to the tape, as the tokens from {@code token} on.
     * Its text lies between the offsets {@code start} and {@code end}.
     */
    void record(int token, int start, int end, boolean oneLine);

    /** Called when a list of records or a single record starts at the top level of the file. */
    void topLevel(int start, boolean list);

    /**
     * Called when a key of a wrapper object is skipped because it is not on the path to the
     * records. For example, "total" is skipped in <code>{"total": 2, "data": [...]}</code> when the
     * records are in "data". Not called if the value is null, an empty list or an empty object.
     *
     * @param keys the path of the key, from the outermost wrapper
     */
    void leaveOut(List<String> keys);

    /**
     * Called when the text between these offsets is no valid record, for example because it is
     * malformed or has a key twice. Reading goes on after that text.
     */
    void reject(List<ParseError> errors, int start, int end);

    /**
     * Called when the file cannot be read past this error. The text that has the error begins at
     * {@code start}.
     */
    void halt(ParseError error, int start);
  }

  enum Step {
    DONE,
    NEEDS_MORE,
    HALTED
  }

  private final Tape tape;
  private final byte[] in;
  private final ValueParser parser;
  private final Syntax syntax;
  private final Listener listener;
  private final Gaps gaps;
  private final int start;
  private final int limit;
  private final boolean more;
  private final boolean endsFile;
  private Framing framing;
  private int at;

  // The state and offset just before the outermost open wrapper. If the buffer ends before the
  // wrapper's list of records is found, run() rewinds to here so that the wrapper is not split
  // across chunks. A wrapper with no such list must be rejected whole, as one record.
  private Framing beforeWrapper;
  private int wrapperStart;

  Framer(
      Tape tape, ValueParser parser, Syntax syntax, Piece piece, boolean more, Listener listener) {
    this.tape = tape;
    this.parser = parser;
    this.syntax = syntax;
    this.listener = listener;
    this.more = more;
    endsFile = !more && piece.ending() != Piece.Ending.MORE;
    in = tape.source();
    start = piece.start();
    limit = piece.limit();
    gaps = new Gaps(in, limit, syntax.relaxed(), more);
    framing = piece.framing().copy();
    beforeWrapper = framing;
    at = start;
  }

  /**
   * Parses the records of a piece onto the tape. The tape's {@link Tape#source} must be the buffer
   * that holds the piece.
   */
  public static void read(
      Tape tape, ValueParser parser, Syntax syntax, Piece piece, Listener listener) {
    Framer framer = new Framer(tape, parser, syntax, piece, /* more= */ false, listener);
    Step step = framer.run(piece.end());
    if (step != Step.HALTED && !framer.framing.isTopLevel()) {
      // Check for a syntax error right at the chunk boundary. The Cutter sometimes ends a piece
      // without parsing, at a line that can only start a top-level record. If a list or wrapper is
      // still open there, the file is malformed. Parsing the one byte after the piece reports the
      // error.
      step = framer.run(piece.limit());
    }
    if (step == Step.HALTED) {
      return;
    }
    ParseError error = piece.error();
    if (error != null) {
      listener.halt(error, error.offset());
    } else if (piece.ending() == Piece.Ending.END_OF_FILE && !framer.framing.isTopLevel()) {
      listener.halt(
          ParseError.malformed(framer.at, "the file ends before its brackets are closed"),
          framer.at);
    }
  }

  /**
   * Reads records and the punctuation around them, as long as they start before {@code end}. Stops
   * early if more bytes are needed, or if an error ends the file.
   */
  Step run(int end) {
    Step step = Step.DONE;
    while (step == Step.DONE) {
      if (framing.layout == Framing.Layout.LINES && framing.isTopLevel() && !syntax.isWrapped()) {
        readPlainLines(end);
      }
      at = gaps.skip(at, framing.isTopLevel());
      if (at >= end) {
        break;
      }
      step = gaps.isCutShort(at) ? Step.NEEDS_MORE : step();
    }
    if (more && step != Step.HALTED && framing.wrappers > 0 && !framing.foundRecordList) {
      framing = beforeWrapper;
      at = wrapperStart;
    }
    return step;
  }

  /** Returns the offset reached, which lies between records. */
  int position() {
    return at;
  }

  /** Returns the reader's state at {@link #position}, such as which lists and wrappers are open. */
  Framing framing() {
    Framing reached = framing.copy();
    reached.indent = indent(at);
    return reached;
  }

  /**
   * Reads JSON Lines for as long as the fast scanner takes each record. This does what {@link
   * #step} would do, without its questions about brackets and errors.
   */
  private void readPlainLines(int end) {
    while (true) {
      int first = gaps.skip(at, /* topLevel= */ true);
      int token = tape.size();
      int after = first < end ? parser.scanRecord(first, limit) : -1;
      if (after < 0) {
        return;
      }
      listener.record(token, first, after, parser.scannedOneLine());
      listener.topLevel(first, /* list= */ false);
      moveTo(after, Framing.After.VALUE);
    }
  }

  private Step step() {
    if (framing.isTopLevel()) {
      return in[at] == '[' ? openTopLevelList() : value();
    }
    boolean keyed = framing.inRecordList && syntax.isKeyed();
    char closing = framing.isInWrapper() || keyed ? '}' : ']';
    if (in[at] == closing) {
      return framing.after == Framing.After.COMMA && !syntax.relaxed()
          ? halt(ParseError.needsRelaxedSyntax(at, "a trailing comma"))
          : close();
    }
    if (framing.after != Framing.After.VALUE) {
      return framing.isInWrapper() || keyed ? member() : value();
    }
    return in[at] == ','
        ? moveTo(at + 1, Framing.After.COMMA)
        : halt(gaps.expected("a comma or " + closing, at));
  }

  private Step openTopLevelList() {
    if (framing.layout == Framing.Layout.LINES) {
      // A log line such as "[INFO] started" is a broken line, not a list of records.
      int first = gaps.skip(at + 1, false);
      if (first + 1 >= limit && more) {
        return Step.NEEDS_MORE;
      }
      if (first < limit && in[first] != '{' && Lines.end(in, at, first) == first) {
        int token = tape.size();
        Parsed list = parseValue();
        tape.truncate(token);
        if (!(list instanceof Parsed.Whole)) {
          return list instanceof Parsed.Broken broken ? broken(broken.error()) : Step.NEEDS_MORE;
        }
      }
    } else {
      framing.layout = Framing.Layout.OTHER;
    }
    framing.inTopLevelList = true;
    if (!syntax.isWrapped()) {
      listener.topLevel(at, /* list= */ true);
    }
    return moveTo(at + 1, Framing.After.OPENING);
  }

  private Step close() {
    if (framing.inRecordList) {
      framing.inRecordList = false;
    } else if (framing.wrappers == 0) {
      framing.inTopLevelList = false;
    } else if (--framing.wrappers == 0 && !framing.foundRecordList) {
      listener.reject(List.of(Wrappers.noList(syntax, wrapperStart)), wrapperStart, at + 1);
    }
    return moveTo(at + 1, Framing.After.VALUE);
  }

  private Step value() {
    if (syntax.isWrapped() && !framing.inRecordList && in[at] == '{') {
      beforeWrapper = framing.copy();
      wrapperStart = at;
      framing.inRecordList = syntax.recordsPath().isEmpty();
      framing.wrappers = framing.inRecordList ? 0 : 1;
      framing.foundRecordList = false;
      return moveTo(at + 1, Framing.After.OPENING);
    }
    int token = tape.size();
    Parsed parsed = parseValue();
    if (!(parsed instanceof Parsed.Whole whole)) {
      return parsed instanceof Parsed.Broken broken ? broken(broken.error()) : Step.NEEDS_MORE;
    }
    if (framing.layout == Framing.Layout.UNKNOWN && !decideLayout(whole.end())) {
      return Step.NEEDS_MORE;
    }
    if (in[at] == '{' && whole.duplicates().isEmpty()) {
      listener.record(token, at, whole.end(), whole.oneLine());
      if (framing.isTopLevel()) {
        listener.topLevel(at, /* list= */ false);
      }
      return moveTo(whole.end(), Framing.After.VALUE);
    }
    List<ParseError> errors =
        in[at] == '{' ? whole.duplicates() : List.of(ParseError.notAnObject(tape.kind(token), at));
    tape.truncate(token);
    // A line such as "404 Not Found", or the rest of a half-written line, starts with a valid JSON
    // value (404) but is not JSON. Reject the whole line.
    if (in[at] != '{' && resumesAfter(at)) {
      int next = gaps.skipWithinLine(whole.end());
      if (next == limit && more) {
        return Step.NEEDS_MORE;
      }
      if (next < limit && !Lines.isBreak(in[next])) {
        return broken(
            ParseError.malformed(at, "a line is not JSON, though it starts like a value"));
      }
    }
    listener.reject(errors, at, whole.end());
    return moveTo(whole.end(), Framing.After.VALUE);
  }

  private Parsed parseValue() {
    return parser.parse(
        at, limit, more, framing.layout == Framing.Layout.LINES && framing.isTopLevel());
  }

  /**
   * Decides the file's layout: it is JSON Lines if its first line is exactly one object. Returns
   * false if more bytes are needed to decide.
   */
  private boolean decideLayout(int valueEnd) {
    int next = gaps.skipWithinLine(valueEnd);
    if (next == limit && more) {
      return false;
    }
    boolean alone = next == limit || Lines.isBreak(in[next]);
    boolean oneLine = Lines.end(in, at, valueEnd) == valueEnd;
    framing.layout =
        in[at] == '{' && alone && oneLine ? Framing.Layout.LINES : Framing.Layout.OTHER;
    return true;
  }

  private Step broken(ParseError error) {
    int lineEnd = Lines.end(in, at, limit);
    // In JSON Lines, an incomplete line makes the parser continue into the following lines and
    // report a misleading error there. Parse the record's first line alone to get the real error.
    if (framing.layout == Framing.Layout.LINES
        && (error.offset() >= lineEnd || error.sort() == ParseError.Sort.LIMIT)
        && lineEnd < limit
        && parser.parse(at, lineEnd, false) instanceof Parsed.Broken alone) {
      error = alone.error();
    }
    if (!resumesAfter(at)) {
      return halt(error);
    }
    int end = new BrokenRecord(tape, parser, limit, more, endsFile).end(indent(at), lineEnd);
    if (end == BrokenRecord.TOO_SOON_TO_SAY) {
      return Step.NEEDS_MORE;
    }
    listener.reject(List.of(ParseError.nulIn(in, at, lineEnd).orElse(error)), at, end);
    return moveTo(end, Framing.After.VALUE);
  }

  /**
   * Returns whether a syntax error in the record at this offset is recoverable, by resuming at the
   * next line. That is so for a top-level record that starts a line of JSON Lines.
   */
  boolean resumesAfter(int recordStart) {
    return framing.layout == Framing.Layout.LINES
        && framing.isTopLevel()
        && indent(recordStart) >= 0;
  }

  private Step member() {
    Wrappers.Member member = Wrappers.readKey(tape, parser, gaps, at);
    if (member.error() != null || member.valueStart() < 0) {
      return member.error() == null ? Step.NEEDS_MORE : halt(member.error());
    }
    return framing.inRecordList ? keyedRecord(member) : wrapperMember(member);
  }

  /**
   * Reads one member of an object whose values are the records, such as <code>
   * {"a1": {...}, "a2": {...}}</code>. The member's key, such as "a1", becomes the value of an
   * extra first field of the record.
   */
  private Step keyedRecord(Wrappers.Member member) {
    int token = tape.size();
    Slot field = tape.slots().member(tape.slots().record(), requireNonNull(syntax.recordsKey()));
    tape.addCopy(Tape.STRING, field, at, member.key());
    Parsed parsed = parser.parse(member.valueStart(), limit, more);
    if (!(parsed instanceof Parsed.Whole whole)) {
      tape.truncate(token);
      return parsed instanceof Parsed.Broken broken ? halt(broken.error()) : Step.NEEDS_MORE;
    }
    List<ParseError> errors =
        in[member.valueStart()] != '{'
            ? List.of(ParseError.notAnObject(tape.kind(token + 1), member.valueStart()))
            : tape.slots().record().claim(field)
                ? whole.duplicates()
                : List.of(Wrappers.keyIsTaken(field, at));
    if (errors.isEmpty()) {
      tape.moveIntoNext(token);
      listener.record(token, at, whole.end(), /* oneLine= */ false);
    } else {
      tape.truncate(token);
      listener.reject(errors, at, whole.end());
    }
    return moveTo(whole.end(), Framing.After.VALUE);
  }

  private Step wrapperMember(Wrappers.Member member) {
    int value = member.valueStart();
    List<String> path = syntax.recordsPath();
    if (member.key().equals(path.get(framing.wrappers - 1))) {
      if (framing.foundRecordList) {
        return halt(
            ParseError.duplicateKey(Wrappers.slotOf(tape, path.subList(0, framing.wrappers)), at));
      }
      boolean last = framing.wrappers == path.size();
      if (in[value] == (last && !syntax.isKeyed() ? '[' : '{')) {
        framing.inRecordList = last;
        framing.foundRecordList = last;
        framing.wrappers += last ? 0 : 1;
        return moveTo(value + 1, Framing.After.OPENING);
      }
    }
    int token = tape.size();
    Parsed skipped = parser.parse(value, limit, more);
    if (skipped instanceof Parsed.Whole && holdsAValue(token)) {
      listener.leaveOut(
          Stream.concat(path.stream().limit(framing.wrappers - 1), Stream.of(member.key()))
              .toList());
    }
    tape.truncate(token);
    if (skipped instanceof Parsed.Whole whole) {
      return moveTo(whole.end(), Framing.After.VALUE);
    }
    return skipped instanceof Parsed.Broken broken ? halt(broken.error()) : Step.NEEDS_MORE;
  }

  private boolean holdsAValue(int token) {
    return tape.tag(token) >= Tape.OBJECT ? !tape.isEmpty(token) : tape.tag(token) != Tape.NULL;
  }

  private int indent(int offset) {
    return Lines.indent(in, start, framing.indent, offset);
  }

  private Step moveTo(int offset, Framing.After after) {
    at = offset;
    framing.after = after;
    return Step.DONE;
  }

  private Step halt(ParseError error) {
    listener.halt(error, at);
    return Step.HALTED;
  }
}
