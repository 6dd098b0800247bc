package dev.joist.inference.scan;

import dev.joist.core.chunk.Piece;
import dev.joist.core.tape.Lines;

/** Says where the records of one piece came from, as they are read in order. */
public final class Provenance {
  private final String file;
  private final byte[] text;
  private int counted;
  private long line;

  Provenance(String file, byte[] text, Piece piece) {
    this.file = file;
    this.text = text;
    counted = piece.start();
    line = piece.line();
  }

  public String file() {
    return file;
  }

  /**
   * Returns the line of an offset, for a reshaper that {@linkplain Reshaper#needsLines needs
   * lines}.
   */
  public long lineOf(int offset) {
    line += Lines.count(text, counted, offset);
    counted = offset;
    return line;
  }
}
