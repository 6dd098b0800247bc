package dev.joist.inference.scan;

import dev.joist.core.parse.ParseError;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.Utf8;
import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Sighting;
import java.util.Map;
import java.util.TreeMap;

/**
 * Collects the faults (rule violations) in one piece of a file, the part that one worker thread
 * scans at a time. Also collects the records that are set aside, that is, left out because of a
 * fault.
 */
final class PieceFaults {
  /** The most bytes of input before an error that are quoted with the error. */
  private static final int CONTEXT_BYTES = 30;

  final FaultLog log = new FaultLog();

  /** The records that are set aside, keyed by the byte offset at which each starts. */
  final Map<Integer, Reject> rejects = new TreeMap<>();

  private final Origin origin;
  private final byte[] text;
  private final boolean setAside;

  PieceFaults(Origin origin, byte[] text, boolean setAside) {
    this.origin = origin;
    this.text = text;
    this.setAside = setAside;
  }

  /**
   * Adds a parse error in the record between offsets {@code start} and {@code end}. Because the end
   * of the record is known, the record can be set aside and reading can continue after it.
   */
  void addBroken(ParseError error, int start, int end) {
    Fault fault = faultOf(error);
    log.add(fault, reject(fault, start, end), () -> sight(error, start, end), () -> causeOf(error));
  }

  /** Adds an error whose record has no known end, and so cannot be set aside. */
  void addEndless(ParseError error, int start, int end, boolean halts) {
    Sighting where = sight(error, start, end);
    log.add(faultOf(error), false, () -> where, () -> causeOf(error));
    if (halts) {
      log.noteHalt(faultOf(error), where);
    }
  }

  /**
   * Returns the callback through which a {@link Reshaper} or a {@link RecordCheck} reports faults
   * in these records.
   */
  FaultSink sinkFor(Tape tape, Records records) {
    return (fault, record, token, cause) ->
        log.add(
            fault,
            reject(fault, records.start(record), records.end(record)),
            () -> origin.sight(record, tape.offset(token), JsonText.excerpt(tape, token)),
            cause);
  }

  /** Takes over the rejects of one part of the piece, and whether that part has failed. */
  void takeOver(PieceFaults part) {
    part.rejects.forEach(rejects::putIfAbsent);
    if (part.log.hasFailed()) {
      log.noteFailure();
    }
  }

  /**
   * Returns the records that were not set aside. If one input record was transformed into several,
   * they are all dropped together.
   */
  Records kept(Records records) {
    Records kept = new Records();
    for (int record = 0; record < records.count(); record++) {
      if (!rejects.containsKey(records.start(record))) {
        kept.add(records, record);
      }
    }
    return kept;
  }

  private boolean reject(Fault fault, int start, int end) {
    boolean rejected = setAside && fault.rejects();
    if (rejected) {
      rejects.computeIfAbsent(start, offset -> new Reject(origin.sight(0, start, ""), end, fault));
    }
    return rejected;
  }

  private static Fault faultOf(ParseError error) {
    RuleDoc rule = RecordRules.of(error.sort());
    return Fault.strict(
        rule,
        error.key() == null ? FieldPath.ROOT : SlotPaths.of(error.key()),
        error.fix().isEmpty() ? rule.remedy() : error.fix());
  }

  private static String causeOf(ParseError error) {
    return error.key() == null ? error.cause() : SlotPaths.of(error.key()) + " " + error.cause();
  }

  private Sighting sight(ParseError error, int start, int end) {
    int offset = error.offset();
    int from = offset;
    while (from > start
        && offset - from < CONTEXT_BYTES
        && Lines.end(text, from - 1, from) == from) {
      from--;
    }
    while (from < offset && Utf8.isContinuation(text[from])) {
      from++;
    }
    int to = Lines.end(text, offset, Math.min(end, offset + 2 * CONTEXT_BYTES + 1));
    return origin.sight(0, offset, JsonText.excerpt(text, from, Math.max(0, to - from)).strip());
  }
}
