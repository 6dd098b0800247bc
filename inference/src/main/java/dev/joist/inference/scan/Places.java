package dev.joist.inference.scan;

import dev.joist.core.chunk.Piece;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Records;

/**
 * Gives the line and column of values in one {@link Piece}, the part of a file that lies in a
 * chunk. Asking in the order of the input takes one sweep over the text. It is not thread-safe.
 */
public final class Places {
  private final byte[] text;
  private final int file;
  private int at;
  private long line;
  private long column;

  // The place of the current record's start. A recipe can make several rows of a record, and
  // reorder its values.
  private int recordStart;
  private long recordLine;
  private long recordColumn;

  Places(byte[] text, Piece piece, long firstLine) {
    this.text = text;
    file = piece.file();
    at = piece.start();
    line = firstLine;
    column = piece.column();
    recordStart = -1;
  }

  /** Moves to a value of a record. Records must come in their order. */
  public void moveTo(Records records, int record, int offset) {
    if (records.start(record) != recordStart) {
      recordStart = records.start(record);
      advance(recordStart);
      recordLine = line;
      recordColumn = column;
    } else if (offset < at) {
      at = recordStart;
      line = recordLine;
      column = recordColumn;
    }
    advance(Math.min(offset, records.end(record)));
  }

  /** Returns the index of the file among those that are scanned. */
  public int file() {
    return file;
  }

  public long line() {
    return line;
  }

  /** Returns the column in characters, from 1. */
  public long column() {
    return column + 1;
  }

  private void advance(int to) {
    if (to > at) {
      line += Lines.count(text, at, to);
      column = Lines.column(text, at, column, to);
      at = to;
    }
  }
}
