package dev.joist.inference.spi.scan;

import dev.joist.inference.Finding;
import dev.joist.inference.internal.input.Lines;
import dev.joist.inference.internal.parse.Defect;
import dev.joist.inference.internal.parse.Parsed;
import dev.joist.inference.internal.parse.ValueParser;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.tape.Bytes;
import dev.joist.inference.spi.tape.Limits;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.Utf8;
import java.util.List;

/** Parses records that come one at a time onto a tape, where those that are kept pile up. */
public final class RecordBuffer {
  /** What findings call a record that comes by itself. */
  public static final String NAME = "<record>";

  private final Tape tape = new Tape();
  private final int usualCapacity;
  private ValueParser parser;
  private Records kept = new Records();
  private int filled;

  /** Records that are not kept leave keys and text on the tape too, so they count as well. */
  private long parsedBytes;

  // The record last parsed.
  private int token;
  private int end;

  public RecordBuffer(int capacity) {
    usualCapacity = capacity;
    parser = restart(new byte[capacity + Bytes.PADDING]);
  }

  public Tape tape() {
    return tape;
  }

  public Records kept() {
    return kept;
  }

  /** Returns the bytes of all the records parsed since it was cleared. */
  public long size() {
    return parsedBytes;
  }

  public boolean hasRoomFor(byte[] json) {
    return json.length <= tape.source().length - Bytes.PADDING - parsedBytes;
  }

  /** Forgets the records, and makes room for one of so many bytes. */
  public void clear(int bytes) {
    int length = Math.max(usualCapacity, Math.min(bytes, Limits.RECORD_BYTES)) + Bytes.PADDING;
    parser = restart(tape.source().length == length ? tape.source() : new byte[length]);
  }

  /** Parses a record that there is room for, and returns the record rules that it breaks. */
  public List<Finding> parse(byte[] json) {
    tape.truncate(token);
    parsedBytes += json.length;
    if (json.length > Limits.RECORD_BYTES) {
      return findings(List.of(Defect.recordTooLong(filled)));
    }
    byte[] bytes = tape.source();
    end = filled + json.length;
    System.arraycopy(json, 0, bytes, filled, json.length);
    bytes[end] = 0;
    int start = skipBlanks(Utf8.skipMark(bytes, filled, end));
    Parsed parsed = parser.parse(start, end, /* more= */ false);
    if (!(parsed instanceof Parsed.Whole whole)) {
      return findings(List.of(((Parsed.Broken) parsed).defect()));
    }
    if (skipBlanks(whole.end()) < end) {
      return findings(
          List.of(Defect.malformed(skipBlanks(whole.end()), "more text follows the record")));
    }
    return findings(
        tape.tag(token) == Tape.OBJECT
            ? whole.duplicates()
            : List.of(Defect.notAnObject(tape.kind(token), start)));
  }

  /** Returns the token of the record last parsed. */
  public int token() {
    return token;
  }

  /** Keeps the record last parsed. Otherwise the next takes its place. */
  public void keep() {
    kept.add(token, filled, end);
    filled = end;
    token = tape.size();
  }

  private ValueParser restart(byte[] bytes) {
    tape.reset(bytes);
    kept = new Records();
    filled = 0;
    parsedBytes = 0;
    token = 0;
    return new ValueParser(tape, /* relaxed= */ false, /* scan= */ true);
  }

  private int skipBlanks(int at) {
    while (at < end && Lines.isBlank(tape.source()[at])) {
      at++;
    }
    return at;
  }

  private List<Finding> findings(List<Defect> defects) {
    if (defects.isEmpty()) {
      return List.of();
    }
    Origin origin = new Origin(NAME, 0);
    PieceFaults faults = new PieceFaults(origin, tape.source(), /* setAside= */ false);
    defects.forEach(defect -> faults.addBroken(defect, filled, end));
    origin.place(tape.source(), filled, 0);
    return faults.log.violations().stream().map(Judge::error).toList();
  }
}
