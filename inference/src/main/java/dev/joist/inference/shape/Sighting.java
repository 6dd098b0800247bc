package dev.joist.inference.shape;

import dev.joist.inference.Location;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An example value and its location in the input, kept to be shown in a finding. The natural order
 * is the order of creation within each part of the input. It matches input order only among
 * sightings from the same stage of the scan, such as the parser. Use {@link #BY_PLACE} to compare
 * sightings from different stages.
 */
public final class Sighting implements Comparable<Sighting>, Serializable {
  private static final long serialVersionUID = 1L;

  static final Comparator<Sighting> BY_OFFSET = (a, b) -> Integer.compare(a.offset, b.offset);

  /**
   * Orders sightings by their position in the input, even if different stages of the scan, such as
   * the parser and a check, made them.
   */
  public static final Comparator<Sighting> BY_PLACE =
      (a, b) ->
          a.origin == b.origin && a.offset != b.offset ? BY_OFFSET.compare(a, b) : a.compareTo(b);

  private final Origin origin;
  private final int serial;
  private final int record;
  private final int offset;
  private final String value;
  private int line;
  private long column;

  Sighting(Origin origin, int serial, int record, int offset, String value) {
    this.origin = origin;
    this.serial = serial;
    this.record = record;
    this.offset = offset;
    this.value = value;
  }

  public Location location() {
    return new Location(origin.file(), origin.firstLine() + line, column, value);
  }

  /** Returns the number, from 1, of the record in its file that holds the value. */
  public long record() {
    return origin.recordsBefore() + record + 1;
  }

  public int offset() {
    return offset;
  }

  Origin.@Nullable Trace trace() {
    return origin.trace();
  }

  void place(int line, long column) {
    this.line = line;
    this.column = column;
  }

  @Override
  public int compareTo(Sighting other) {
    int byPiece = origin.compareTo(other.origin);
    return byPiece != 0 ? byPiece : Integer.compare(serial, other.serial);
  }
}
