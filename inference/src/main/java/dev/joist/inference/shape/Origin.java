package dev.joist.inference.shape;

import dev.joist.core.source.Source;
import dev.joist.core.tape.Lines;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The position of a <em>piece</em> in its file. A piece is the part of a file that a worker thread
 * scans at a time. Pieces are scanned in parallel, so a worker does not know how many lines and
 * records precede its piece. Each {@link Sighting} (example value) therefore stores a position
 * relative to its origin, and {@link #anchor} sets the origin's own position once the earlier
 * pieces have been counted.
 */
public final class Origin implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final long sequence;

  /**
   * The enclosing split, if the file is divided between machines. A split is the part of a file
   * that one Spark task reads.
   */
  private final @Nullable Origin outer;

  private List<Sighting> unplaced = new ArrayList<>();
  private long firstLine = 1;
  private long recordsBefore;
  private transient @Nullable Trace trace;

  /**
   * Says which of the input's files a piece is from, in a scan that traces findings to their files.
   */
  public record Trace(List<Source> files, int file) {}

  /** Creates the origin of the piece that is number {@code sequence} of the whole input. */
  public Origin(String file, long sequence) {
    this(file, sequence, null);
  }

  /**
   * Creates the origin of the piece that is number {@code sequence} within {@code outer}, the part
   * of a file that one Spark task reads.
   */
  public Origin(String file, long sequence, @Nullable Origin outer) {
    this.outer = outer;
    this.file = file;
    this.sequence = sequence;
  }

  /**
   * Creates the sighting of a value. Its line and column are computed later, by {@link #place}.
   *
   * @param record which of the piece's records holds the value, from 0
   * @param offset the value's byte offset in the buffer that holds the piece's text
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

  /** Sets the line at which the piece starts, and how many records of its file come before it. */
  public void anchor(long firstLine, long recordsBefore) {
    this.firstLine = firstLine;
    this.recordsBefore = recordsBefore;
  }

  /** Makes each {@link Tally} that takes in this piece's values remember its file. */
  public void trace(Trace trace) {
    this.trace = trace;
  }

  @Nullable Trace trace() {
    return outer == null ? trace : outer.trace;
  }

  public String file() {
    return file;
  }

  int compareTo(Origin other) {
    int bySplit = outer == null || other.outer == null ? 0 : outer.compareTo(other.outer);
    return bySplit != 0 ? bySplit : Long.compare(sequence, other.sequence);
  }

  public long firstLine() {
    return firstLine + (outer == null ? 0 : outer.firstLine() - 1);
  }

  long recordsBefore() {
    return recordsBefore + (outer == null ? 0 : outer.recordsBefore());
  }
}
