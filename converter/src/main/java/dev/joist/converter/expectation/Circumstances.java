package dev.joist.converter.expectation;

import dev.joist.converter.compare.Workspace;
import dev.joist.converter.key.Key;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Expectation} needs to know of its run.
 *
 * @param table the table that the rows are loaded into; null if the run is no load
 * @param start when the run started
 */
public record Circumstances(
    @Nullable StoredTable table, Key key, Instant start, Workspace workspace) {
  /** Returns the table, if it has rows of files which the input names but the load skips. */
  Optional<StoredTable> restOfInput() {
    return Optional.ofNullable(table).filter(StoredTable::holdsRestOfInput);
  }
}
