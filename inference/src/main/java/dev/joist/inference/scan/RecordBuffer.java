package dev.joist.inference.scan;

import dev.joist.core.chunk.Piece;
import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.Utf8;
import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A buffer for records that arrive one at a time. The caller parses each record with {@link #add},
 * and then decides whether to {@link #keep} it. Kept records accumulate on a {@link Tape}, a flat
 * list of tokens. An optional recipe (a script that transforms records) turns each record into zero
 * or more rows.
 */
public final class RecordBuffer {
  /** The file name that findings show for a record that was passed in by itself. */
  private static final String NAME = "<record>";

  private final Tape tape = new Tape();
  private final int usualCapacity;
  private final Feed feed;
  private final ScanOptions options;
  private ValueParser parser;
  private Records kept = new Records();
  private int filled;

  /**
   * The bytes parsed since the buffer was cleared. Records that were not kept count too, because
   * they leave keys and text on the tape.
   */
  private long parsedBytes;

  // The next three fields describe the record last parsed: its first token, the offset at which its
  // text ends, and its rows.
  private int token;
  private int end;
  private Records rows = new Records();

  /** The estimated columnar size, in bytes, of the rows made since the buffer was cleared. */
  private long weight;

  /**
   * The errors, rows and statistics of the record last parsed. It is created only when needed: for
   * an error, a recipe or a call of {@link #evidence}.
   */
  private @Nullable ScannedPiece piece;

  public RecordBuffer(int capacity, Reshaper reshaper, ScanOptions options) {
    feed = new Feed(Sources.of(new Source.OfBytes(NAME, new byte[0]), Syntax.STRICT), reshaper);
    this.options = options;
    usualCapacity = capacity;
    parser = restart(new byte[capacity + Bytes.PADDING]);
  }

  public Tape tape() {
    return tape;
  }

  public Records kept() {
    return kept;
  }

  /**
   * Returns how full the buffer is: the bytes parsed since it was cleared, or the estimated size of
   * the resulting rows if that is larger.
   */
  public long size() {
    return Math.max(parsedBytes, weight);
  }

  public boolean hasRoomFor(int bytes) {
    return bytes <= tape.source().length - Bytes.PADDING - size();
  }

  /** Discards all records, and makes room for a record of the given number of bytes. */
  public void clear(int bytes) {
    int length = Math.max(usualCapacity, Math.min(bytes, Limits.RECORD_BYTES)) + Bytes.PADDING;
    parser = restart(tape.source().length == length ? tape.source() : new byte[length]);
  }

  /**
   * Parses one record and applies the recipe to it. Returns false if the parser or the recipe finds
   * a problem in the record. The caller must first make sure of room, with {@link #hasRoomFor} or
   * {@link #clear}.
   */
  public boolean add(byte[] json, int offset, int length) {
    tape.truncate(token);
    parsedBytes += length;
    piece = null;
    rows.truncate(0);
    end = filled;
    List<ParseError> errors =
        length > Limits.RECORD_BYTES
            ? List.of(ParseError.recordTooLong(filled))
            : parse(json, offset, length);
    if (ParseError.isOfNull(errors) && feed.reshaper().passesOverNulls()) {
      return true;
    }
    if (!errors.isEmpty()) {
      piece().reject(errors, filled, end);
      return false;
    }
    rows.add(token, filled, end);
    if (feed.reshaper() == Reshaper.NONE) {
      return true;
    }
    ScannedPiece reshaped = piece();
    reshaped.reshape(tape, feed.reshaper(), Long.MAX_VALUE / 2);
    rows = reshaped.records;
    weight += reshaped.weight;
    return reshaped.faults.log.isEmpty();
  }

  /** Returns the rows of the record last added. */
  public Records rows() {
    return rows;
  }

  /**
   * Returns the statistics and errors of the last record, as if that record were the whole input.
   * Unlike a full scan, this does not report recipe paths that matched no field.
   */
  public Evidence evidence() {
    piece().judge(tape, Shape.ofRecords(options.requirements().declared()), Integer.MAX_VALUE);
    piece().place();
    EvidenceMerger merger = new EvidenceMerger(new Feed(feed.sources(), Reshaper.NONE), options);
    merger.add(piece().evidence());
    return merger.evidence();
  }

  /** Keeps the record last parsed. Without this call, the next record overwrites it. */
  public void keep() {
    for (int row = 0; row < rows.count(); row++) {
      kept.add(rows, row);
    }
    filled = end;
    token = tape.size();
  }

  private ValueParser restart(byte[] bytes) {
    tape.reset(bytes);
    kept = new Records();
    filled = 0;
    parsedBytes = 0;
    weight = 0;
    token = 0;
    return new ValueParser(tape, /* relaxed= */ false, /* scan= */ true);
  }

  private List<ParseError> parse(byte[] json, int offset, int length) {
    byte[] bytes = tape.source();
    end = filled + length;
    System.arraycopy(json, offset, bytes, filled, length);
    bytes[end] = 0;
    return parser.parseRecord(Utf8.skipMark(bytes, filled, end), end);
  }

  private ScannedPiece piece() {
    if (piece == null) {
      piece =
          new ScannedPiece(
              Piece.whole(filled, end),
              new Origin(NAME, 0),
              tape.source(),
              tape.source(),
              options.requirements());
      piece.records = rows;
    }
    return piece;
  }
}
