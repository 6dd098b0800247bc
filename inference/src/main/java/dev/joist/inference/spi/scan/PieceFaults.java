package dev.joist.inference.spi.scan;

import dev.joist.inference.internal.input.Lines;
import dev.joist.inference.internal.parse.Defect;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.shape.Sighting;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.Utf8;
import java.util.Map;
import java.util.TreeMap;

/** The faults of one piece of a file, and the records that are set aside for them. */
final class PieceFaults {
  /** How much of the text before a defect its excerpt shows. */
  private static final int CONTEXT_BYTES = 30;

  final FaultLog log = new FaultLog();

  /** The records set aside, by the offset of their text. */
  final Map<Integer, Reject> rejects = new TreeMap<>();

  private final Origin origin;
  private final byte[] text;
  private final boolean setAside;

  PieceFaults(Origin origin, byte[] text, boolean setAside) {
    this.origin = origin;
    this.text = text;
    this.setAside = setAside;
  }

  /** Adds a defect of the record between two offsets, after which reading goes on. */
  void addBroken(Defect defect, int start, int end) {
    Charge charge = chargeOf(defect);
    log.add(charge, reject(charge, start, end), () -> sight(defect, start, end), defect::cause);
  }

  /** Adds a defect whose record has no known end, and so cannot be set aside. */
  void addEndless(Defect defect, int start, int end, boolean halts) {
    Sighting where = sight(defect, start, end);
    log.add(chargeOf(defect), false, () -> where, defect::cause);
    if (halts) {
      log.noteHalt(chargeOf(defect), where);
    }
  }

  /** Returns the sink for a stage that is given these records. */
  FaultSink sinkFor(Tape tape, Records records) {
    return (charge, record, token, cause) ->
        log.add(
            charge,
            reject(charge, records.start(record), records.end(record)),
            () -> origin.sight(record, tape.offset(token), JsonText.excerpt(tape, token)),
            cause);
  }

  /** Returns the records whose text was not set aside. */
  Records kept(Records records) {
    Records kept = new Records();
    for (int record = 0; record < records.count(); record++) {
      if (!rejects.containsKey(records.start(record))) {
        kept.add(records.token(record), records.start(record), records.end(record));
      }
    }
    return kept;
  }

  private boolean reject(Charge charge, int start, int end) {
    boolean rejected = setAside && charge.rejects();
    if (rejected) {
      rejects.computeIfAbsent(start, offset -> new Reject(origin.sight(0, start, ""), end, charge));
    }
    return rejected;
  }

  private static Charge chargeOf(Defect defect) {
    return Charge.strict(defect.rule().doc(), defect.path(), defect.fix());
  }

  private Sighting sight(Defect defect, int start, int end) {
    int offset = defect.offset();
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
