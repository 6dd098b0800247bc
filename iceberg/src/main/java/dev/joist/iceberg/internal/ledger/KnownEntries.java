package dev.joist.iceberg.internal.ledger;

import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entries that an earlier version of a {@link Ledger} had for an input's files. Under {@code
 * --follow}, each poll then reads only the newer commits, however many loaded files the input
 * holds.
 */
public final class KnownEntries {
  private @Nullable LedgerCommit latest;
  private CommitNumbers inEffect = CommitNumbers.NONE;
  private Set<Place> places = Set.of();
  private Map<Place, LoadedFile> entries = Map.of();

  /**
   * Returns the number of the commit up to which the entries are known; empty if they do not hold
   * for these rows, as after a rollback.
   */
  OptionalLong holdUpToIn(RowsInEffect rows) throws IOException {
    return latest != null && rows.extend(latest, inEffect)
        ? OptionalLong.of(latest.number())
        : OptionalLong.empty();
  }

  /** Returns the places that were looked up, whether or not they had an entry. */
  Set<Place> places() {
    return places;
  }

  Map<Place, LoadedFile> entries() {
    return entries;
  }

  void replace(RowsInEffect rows, Set<Place> places, Map<Place, LoadedFile> entries) {
    latest = rows.chain() == null ? null : rows.chain().latest();
    inEffect = rows.numbers();
    this.places = places;
    this.entries = entries;
  }
}
