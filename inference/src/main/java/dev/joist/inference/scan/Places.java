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

  /**
   * Whether no record has a line break inside. Line breaks are then sought only between the
   * records.
   */
  private final boolean hasOneLineRecords;

  private int recordEnd;

  Places(byte[] text, Piece piece, long firstLine, boolean hasOneLineRecords) {
    this.hasOneLineRecords = hasOneLineRecords;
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
      if (hasOneLineRecords
          && recordStart == recordEnd + 1
          && recordEnd > 0
          && text[recordEnd] == '\n') {
        // The usual case in JSON Lines.
        at = recordStart;
        line++;
        column = 0;
      } else {
        advance(recordStart);
      }
      recordEnd = records.end(record);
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
      int from = hasOneLineRecords ? Math.max(at, recordEnd) : at;
      line += from < to ? Lines.count(text, from, to) : 0;
      column = Lines.column(text, at, column, to);
      at = to;
    }
  }
}
