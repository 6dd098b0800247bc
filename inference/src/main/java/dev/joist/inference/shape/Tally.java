package dev.joist.inference.shape;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A count of occurrences, with the first five kept as {@link Sighting}s: example values and their
 * locations.
 */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final int SIGHTINGS_KEPT = 5;

  /**
   * Orders tallies that are not empty by their first occurrences. Those of earlier runs come first.
   */
  public static final Comparator<Tally> BY_FIRST =
      (a, b) ->
          a.earlier > 0 || b.earlier > 0
              ? Boolean.compare(b.earlier > 0, a.earlier > 0)
              : a.first().compareTo(b.first());

  private static final Sighting[] NONE = {};

  private Sighting[] first = NONE;
  private long count;

  /** How many of the occurrences are from earlier runs, and so have no sighting. */
  private long earlier;

  /**
   * The numbers of the files that the merged occurrences are from; null unless the scan traces
   * them.
   */
  private @Nullable BitSet files;

  public long count() {
    return count;
  }

  /** Returns how many of the occurrences are from this run's input. */
  public long countInInput() {
    return count - earlier;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  /** Returns the earliest sighting of a tally that is not empty. */
  public Sighting first() {
    return first[0];
  }

  /**
   * Returns the locations of the first five occurrences. If the scan traces files, the start of
   * every file with an occurrence follows.
   */
  public List<Location> locations() {
    List<Location> locations = new ArrayList<>();
    for (Sighting sighting : first) {
      locations.add(sighting.location());
    }
    Origin.Trace trace = trace();
    if (files != null && trace != null) {
      files.stream()
          .forEach(file -> locations.add(new Location(trace.files().get(file).name(), 1, 1, "")));
    }
    return locations;
  }

  /**
   * Counts one occurrence. Returns true if it is among the first five, in which case the caller
   * should {@link #keep} its sighting.
   */
  public boolean increment() {
    return ++count <= SIGHTINGS_KEPT;
  }

  /** Stores a sighting if it is among the five earliest. The count does not change. */
  public void keep(Sighting sighting) {
    int place = first.length;
    while (place > 0 && sighting.compareTo(first[place - 1]) < 0) {
      place--;
    }
    if (place < SIGHTINGS_KEPT) {
      first = Arrays.copyOf(first, Math.min(SIGHTINGS_KEPT, first.length + 1));
      System.arraycopy(first, place, first, place + 1, first.length - place - 1);
      first[place] = sighting;
    }
  }

  /** Adds occurrences to the count without sightings. None of them may be among the first five. */
  void addUnsighted(long more) {
    count += more;
  }

  void addEarlier(long more) {
    count += more;
    earlier += more;
  }

  public void add(Sighting sighting) {
    count++;
    keep(sighting);
  }

  public void merge(Tally other) {
    if (other.trace() != null) {
      files = files != null ? files : addFilesTo(new BitSet());
      other.addFilesTo(files);
    }
    count += other.count;
    earlier += other.earlier;
    for (Sighting sighting : other.first) {
      keep(sighting);
    }
  }

  /** Returns an error finding with this tally's count and locations. */
  public Finding finding(RuleDoc rule, FieldPath path, String message) {
    return new Finding(rule, path, count(), locations(), message);
  }

  private Origin.@Nullable Trace trace() {
    return first.length == 0 ? null : first[0].trace();
  }

  /** A tally that has merged no other is that of one piece, and so of one file. */
  private BitSet addFilesTo(BitSet all) {
    Origin.Trace trace = trace();
    if (files != null) {
      all.or(files);
    } else if (trace != null) {
      all.set(trace.file());
    }
    return all;
  }
}
