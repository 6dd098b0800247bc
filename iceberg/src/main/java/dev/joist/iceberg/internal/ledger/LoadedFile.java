package dev.joist.iceberg.internal.ledger;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An input file as it was when a table loaded it. The table's {@link Ledger} stores one for each
 * loaded file.
 *
 * @param place the file's canonical URI, which is the same however its path was spelled
 * @param version the storage's change marker for the file, such as a modification time
 * @param modified when the file was last written; null if the ledger does not say
 */
public record LoadedFile(
    Place place, String version, @Nullable Instant modified, Fingerprint contents) {
  long textSize() {
    return contents.text().size();
  }

  /**
   * Returns whether the file was last modified at this time. A truncated time also matches, since a
   * copy or another mount may keep fewer digits of the second.
   */
  boolean wasModifiedAt(Instant other) {
    return modified != null
        && Stream.of(ChronoUnit.NANOS, ChronoUnit.MICROS, ChronoUnit.MILLIS, ChronoUnit.SECONDS)
            .anyMatch(
                unit ->
                    modified.truncatedTo(unit).equals(other)
                        || other.truncatedTo(unit).equals(modified));
  }
}
