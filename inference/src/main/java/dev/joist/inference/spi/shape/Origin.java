package dev.joist.inference.spi.shape;

import dev.joist.inference.internal.input.Lines;
import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a file in which values were sighted. A worker knows only offsets within the piece; its
 * first line and record are filled in once the pieces before it have been counted.
 */
public final class Origin {
  private final String file;
  private final long sequence;
  private List<Sighting> unplaced = new ArrayList<>();
  private long firstLine = 1;
  private long recordsBefore;

  /** Creates the origin of the piece that is number {@code sequence} of the whole input. */
  public Origin(String file, long sequence) {
    this.file = file;
    this.sequence = sequence;
  }

  /**
   * Notes a value.
   *
   * @param record which of the piece's records holds it, from 0
   * @param offset where it lies in the chunk
   */
  public Sighting sight(int record, int offset, String value) {
    Sighting sighting = new Sighting(this, unplaced.size(), record, offset, value);
    unplaced.add(sighting);
    return sighting;
  }

  /** Works out the line and column of every sighting, in one sweep over the piece's text. */
  public void place(byte[] text, int start, long startColumn) {
    unplaced.sort(Sighting.BY_OFFSET);
    int at = start;
    int line = 0;
    long column = startColumn;
    for (Sighting sighting : unplaced) {
      line += Lines.count(text, at, sighting.offset());
      column = Lines.column(text, at, column, sighting.offset());
      at = sighting.offset();
      sighting.place(line, column + 1);
    }
    unplaced = new ArrayList<>();
  }

  /** Says where in its file the piece starts. */
  public void anchor(long firstLine, long recordsBefore) {
    this.firstLine = firstLine;
    this.recordsBefore = recordsBefore;
  }

  String file() {
    return file;
  }

  long sequence() {
    return sequence;
  }

  long firstLine() {
    return firstLine;
  }

  long recordsBefore() {
    return recordsBefore;
  }
}
