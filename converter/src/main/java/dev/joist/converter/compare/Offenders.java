package dev.joist.converter.compare;

import dev.joist.inference.shape.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The entries that fail a {@link Comparison}: how many there are, and the first few. The order in
 * which they are added does not matter.
 */
public final class Offenders implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * Stands for the file of an original that cannot be left out with another file: there is none, or
   * it is in the offender's own file or among the others.
   */
  private static final int NO_FILE = -1;

  /**
   * An entry that offends.
   *
   * @param original where its value was before; null if the value is missing
   * @param isOfOthers whether the original is among the others, and not in the same input
   */
  public record Offender(Place place, @Nullable Place original, boolean isOfOthers)
      implements Serializable {}

  private final List<Offender> first = new ArrayList<>();

  /** For each file with an offender, the earliest file that has the original of one. */
  private final TreeMap<Integer, Integer> originalFiles = new TreeMap<>();

  private long count;

  public long count() {
    return count;
  }

  /** Returns the first five offenders in the order of the input. */
  public List<Offender> first() {
    return first;
  }

  /**
   * Returns the indexes of the files that are surely at fault. A file whose values only repeat
   * those of such a file may pass without it.
   */
  public Set<Integer> files() {
    Set<Integer> files = new HashSet<>();
    originalFiles.forEach(
        (file, original) -> {
          if (!files.contains(original)) {
            files.add(file);
          }
        });
    return files;
  }

  public Offenders merge(Offenders other) {
    count += other.count;
    other.first.forEach(this::keep);
    other.originalFiles.forEach((file, original) -> originalFiles.merge(file, original, Math::min));
    return this;
  }

  void add(ValueEntry entry, @Nullable ValueEntry original, boolean isOfOthers) {
    count++;
    int file = entry.file();
    originalFiles.merge(
        file,
        original == null || isOfOthers || original.file() == file ? NO_FILE : original.file(),
        Math::min);
    if (first.size() < Tally.SIGHTINGS_KEPT
        || entry.row() <= first.get(first.size() - 1).place.row()) {
      keep(new Offender(entry.place(), original == null ? null : original.place(), isOfOthers));
    }
  }

  private void keep(Offender offender) {
    first.add(offender);
    first.sort(Comparator.comparing(Offender::place, Place.IN_ORDER));
    if (first.size() > Tally.SIGHTINGS_KEPT) {
      first.remove(Tally.SIGHTINGS_KEPT);
    }
  }
}
