package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.shaded.org.apache.commons.io.function.IOPredicate;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a {@link Ledger} says about loaded files. A file is identified by its {@link Place}, which
 * is its URI. Each time that a file is loaded, it gets an <em>entry</em> with its size and
 * checksums. An entry is <em>continued</em> once a newer entry replaces it, because its file grew,
 * moved or was touched.
 */
final class LoadedFiles {
  /**
   * How many loads of one place are looked at. Older contents are found by {@link Lookups#former}.
   */
  private static final int LOADS_PER_PLACE = 100;

  /** How many of the newest commits are searched first for any file in a directory. */
  private static final int RECENT_COMMITS = 100;

  private final RowsInEffect rows;
  private final Map<Place, LoadedFile> ofInput = new HashMap<>();

  /** Reads the current entries of the input's places. */
  LoadedFiles(RowsInEffect rows, Set<Place> input, KnownEntries known) throws IOException {
    this.rows = rows;
    OptionalLong knownUpTo = known.holdUpToIn(rows);
    Set<Place> old = knownUpTo.isPresent() ? known.places() : Set.of();
    if (knownUpTo.isPresent()) {
      ofInput.putAll(known.entries());
      ofInput.keySet().retainAll(input);
      enter(
          LedgerQuery.startingWith(Lookups.FILE).after(knownUpTo.getAsLong()),
          place -> old.contains(place) && input.contains(place));
    }
    if (!rows.isEmpty()) {
      enter(queryOf(input.stream().filter(Predicate.not(old::contains)).toList()), place -> true);
    }
    known.replace(rows, input, ofInput);
  }

  private void enter(LedgerQuery query, Predicate<Place> isWanted) throws IOException {
    for (LedgerLine line :
        lines(rows.newest(query, LOADS_PER_PLACE, row -> isWanted.test(Lookups.placeOf(row))))) {
      if (line.has("continued")) {
        ofInput.computeIfPresent(
            LedgerEntries.place(line),
            (place, file) -> LedgerEntries.continues(line, file) ? null : file);
      } else {
        ofInput.put(LedgerEntries.place(line), LedgerEntries.entry(line));
      }
    }
  }

  static LedgerQuery queryOf(Collection<Place> places) {
    return LedgerQuery.of(places.stream().map(Lookups::file).toList());
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /**
   * Returns the entry of the file that was last loaded from one of the input's places. Returns
   * empty if there is no such file, or if the ledger says that the file has since moved.
   */
  Optional<LoadedFile> entry(Place place) {
    return Optional.ofNullable(ofInput.get(place));
  }

  /** Returns whether another version of the ledger has the same entries for the input's places. */
  boolean agreesWith(LoadedFiles other) {
    return ofInput.equals(other.ofInput);
  }

  /**
   * Returns the entries that pass a test and are not continued, the oldest first. {@code test} is
   * called in that order, even for the continued entries.
   *
   * @param isWanted narrows down the places that the queries find
   */
  List<LoadedFile> entries(
      RelatedPlaces related, Predicate<Place> isWanted, Predicate<LoadedFile> test)
      throws IOException {
    Predicate<LedgerRow> isOfAWantedPlace = row -> isWanted.test(Lookups.placeOf(row));
    // The sort is stable, so a commit's own entry follows the former one that the commit repeats.
    List<LedgerRow> found =
        new ArrayList<>(rows.newest(related.formerEntries(), Integer.MAX_VALUE, isOfAWantedPlace));
    found.addAll(rows.newest(related.entries(), LOADS_PER_PLACE, isOfAWantedPlace));
    Map<Place, Set<LoadedFile>> byPlace = new LinkedHashMap<>();
    for (LedgerLine line : lines(found)) {
      Place place = LedgerEntries.place(line);
      if (line.has("continued")) {
        byPlace
            .getOrDefault(place, new HashSet<>())
            .removeIf(file -> LedgerEntries.continues(line, file));
      } else {
        LoadedFile file = LedgerEntries.entry(line);
        if (test.test(file)) {
          byPlace.computeIfAbsent(place, first -> new LinkedHashSet<>()).add(file);
        }
      }
    }
    return byPlace.values().stream().flatMap(Set::stream).toList();
  }

  /** Returns the places that some names, times or texts lead to, through their newest commits. */
  Set<Place> placesFoundBy(LedgerQuery pointers, int commitsKept) throws IOException {
    return rows.newest(pointers, commitsKept, any -> true).stream()
        .map(LedgerLine::of)
        .map(LedgerEntries::place)
        .collect(Collectors.toSet());
  }

  /** Returns, for each of some checksums that a loaded file has, some places of such files. */
  Map<Fingerprint.Part, Set<Place>> placesOf(Set<Fingerprint.Part> parts) throws IOException {
    Map<String, Fingerprint.Part> byLookup =
        parts.stream().collect(Collectors.toMap(Lookups::text, part -> part));
    Map<Fingerprint.Part, Set<Place>> places = new HashMap<>();
    for (LedgerRow row :
        rows.newest(LedgerQuery.of(byLookup.keySet()), LOADS_PER_PLACE, any -> true)) {
      places
          .computeIfAbsent(requireNonNull(byLookup.get(row.lookup())), part -> new HashSet<>())
          .add(LedgerEntries.place(LedgerLine.of(row)));
    }
    return places;
  }

  /**
   * Returns whether an entry that passes a test was added or continued after the commit with this
   * number.
   */
  boolean hasChangedAfter(long commit, BiPredicate<Place, Optional<Instant>> test)
      throws IOException {
    return any(
        LedgerQuery.startingWith(Lookups.FILE).after(commit),
        row -> {
          LedgerLine line = LedgerLine.of(row);
          return test.test(
              LedgerEntries.place(line),
              line.has("continued")
                  ? Optional.empty()
                  : Optional.ofNullable(LedgerEntries.entry(line).modified()));
        });
  }

  /** Returns whether a file was ever loaded from a place that starts with this text. */
  boolean anyIn(String directory) throws IOException {
    long recent = rows.chain() == null ? 0 : rows.chain().latest().number() - RECENT_COMMITS;
    return any(LedgerQuery.startingWith(Lookups.FILE + directory).after(recent), row -> true)
        || any(LedgerQuery.startingWith(Lookups.FILE + directory), row -> true);
  }

  private boolean any(LedgerQuery query, IOPredicate<LedgerRow> test) throws IOException {
    AtomicBoolean found = new AtomicBoolean();
    rows.forEach(query, row -> !found.get() && test.test(row), row -> found.set(true));
    return found.get();
  }

  /**
   * Returns entries and "continued" lines in the order of their commits, with each commit's entries
   * last.
   */
  private static List<LedgerLine> lines(List<LedgerRow> found) {
    record Line(long commit, LedgerLine details) {}
    return found.stream()
        .map(row -> new Line(row.commit(), LedgerLine.of(row)))
        .sorted(
            Comparator.comparingLong(Line::commit).thenComparing(line -> line.details.has("file")))
        .map(Line::details)
        .toList();
  }
}
