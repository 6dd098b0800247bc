package dev.joist.converter.compare;

import dev.joist.inference.FieldPath;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;

/**
 * What was {@link Wanted} of the rows of a scan. Closing it frees the disk space that the values
 * take.
 */
public interface Gathered extends Closeable {
  /** Returns the values of all rows. */
  Values values(List<FieldPath> fields);

  /**
   * Returns the values of the rows that are kept: all but those that lose to another with the same
   * primary key.
   */
  Values keptValues(List<FieldPath> fields);

  Optional<NewestTime> newest(FieldPath field);
}
