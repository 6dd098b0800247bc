package dev.joist.inference.scan;

import dev.joist.core.chunk.Piece;
import dev.joist.core.tape.Lines;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Gives the file name and line number of each record in one part of a file. Callers must ask about
 * the records in input order.
 */
public final class Provenance {
  private final String file;
  private final byte[] text;
  private final IntFunction<Optional<RecordSource>> heldAt;
  private int counted;
  private long line;

  Provenance(String file, byte[] text, Piece piece, IntFunction<Optional<RecordSource>> heldAt) {
    this.heldAt = heldAt;
    this.file = file;
    this.text = text;
    counted = piece.start();
    line = piece.line();
  }

  /**
   * Returns the file of the record at a byte offset. For a record in a rejects file, that is the
   * file from which it was set aside.
   */
  public String fileOf(int offset) {
    return heldAt.apply(offset).map(RecordSource::file).orElse(file);
  }

  /**
   * Returns the line number at a byte offset. Offsets must not decrease between calls. The number
   * is right only if {@link Reshaper#needsLines} is true, since otherwise the lines before this
   * part of the file have not been counted.
   */
  public long lineOf(int offset) {
    line += Lines.count(text, counted, offset);
    counted = offset;
    return heldAt.apply(offset).map(RecordSource::line).orElse(line);
  }
}
