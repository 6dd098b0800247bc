package dev.joist.converter.compare;

import static java.util.Objects.requireNonNull;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.Places;
import dev.joist.inference.scan.ScannedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps through the rows of a chunk, and says where each is. It starts before the first row. */
public final class RowWalk {
  private final ScannedChunk chunk;
  private final List<Records> pieces;
  private final int firstFile;
  private int piece = -1;
  private Records records = new Records();
  private @Nullable Places places;
  private int record = -1;
  private long number;
  private long firstOfRecord;

  /**
   * @param firstRow the number of the chunk's first row
   * @param firstFile the index, in the whole input, of the first file of the chunk's scan
   */
  public RowWalk(ScannedChunk chunk, long firstRow, int firstFile) {
    this.chunk = chunk;
    this.firstFile = firstFile;
    pieces = chunk.records();
    number = firstRow - 1;
  }

  /** Moves to the next row, and returns false if there is none. */
  public boolean next() {
    number++;
    for (record++; record == records.count(); record = 0) {
      if (++piece == pieces.size()) {
        return false;
      }
      records = pieces.get(piece);
      places = chunk.places(piece);
    }
    firstOfRecord = records.continuesRecord(record) ? firstOfRecord : number;
    return true;
  }

  public Tape tape() {
    return chunk.tape();
  }

  /** Returns the row's first token. */
  public int token() {
    return records.token(record);
  }

  /** Returns whether the row only names a primary key to delete. */
  public boolean isTombstone() {
    return records.isTombstone(record);
  }

  /** Returns the number of the first row that this row's record made. */
  public long firstOfRecord() {
    return firstOfRecord;
  }

  public long number() {
    return number;
  }

  int file() {
    return firstFile + requireNonNull(places).file();
  }

  Places placeOf(int token) {
    requireNonNull(places).moveTo(records, record, tape().offset(token));
    return places;
  }
}
