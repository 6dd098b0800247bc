package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The queries for the ledger entries that {@link MatchCandidates} may pair with some input files.
 * They may find more entries than can be paired, but never fewer.
 *
 * @param entries finds rows by {@link Lookups#file}
 * @param formerEntries finds rows by {@link Lookups#former}
 */
record RelatedPlaces(LedgerQuery entries, LedgerQuery formerEntries) {
  /**
   * For more input files than this, reading all entries is cheaper than looking up their relatives.
   */
  private static final int MOST_FILES = 2_000;

  /** How many commits are searched for the latest file with an input file's own name. */
  private static final int NAMESAKES = 4;

  /**
   * Returns the queries. {@code beforeMoves} gives the places that a place may have had before its
   * directory was moved.
   */
  static RelatedPlaces of(
      Collection<InputFile> files, Function<Place, List<Place>> beforeMoves, LoadedFiles ledger)
      throws IOException {
    if (files.size() > MOST_FILES) {
      return new RelatedPlaces(
          LedgerQuery.startingWith(Lookups.FILE), LedgerQuery.startingWith(Lookups.FORMER));
    }
    LedgerQuery ownNames = new LedgerQuery();
    LedgerQuery otherNames = new LedgerQuery();
    LedgerQuery entries = new LedgerQuery();
    for (InputFile file : files) {
      Place place = file.place();
      ownNames.add(Lookups.name(place.name()));
      otherNames.add(Lookups.nameAndTime(place.name(), file.file().modified()));
      for (String earlier : RotatedNames.earlierNames(place)) {
        otherNames.add(Lookups.name(earlier));
        otherNames.add(Lookups.log(earlier));
      }
      withFormer(place, beforeMoves).forEach(each -> entries.add(Lookups.file(each)));
      RotatedNames.generation(place).stream()
          .flatMap(generation -> withFormer(generation.log(), beforeMoves))
          .forEach(
              log ->
                  RotatedNames.startsOfGenerations(log.name())
                      .forEach(start -> addNumbered(Lookups.file(log.withName(start)), entries)));
    }
    ledger.placesFoundBy(ownNames, NAMESAKES).forEach(place -> entries.add(Lookups.file(place)));
    LedgerQuery formerEntries = new LedgerQuery();
    for (Place place : ledger.placesFoundBy(otherNames, Integer.MAX_VALUE)) {
      entries.add(Lookups.file(place));
      formerEntries.add(Lookups.former(place));
    }
    return new RelatedPlaces(entries, formerEntries);
  }

  private static Stream<Place> withFormer(Place place, Function<Place, List<Place>> beforeMoves) {
    return Stream.concat(Stream.of(place), beforeMoves.apply(place).stream());
  }

  /** Adds the lookups in which a digit follows this text. */
  private static void addNumbered(String start, LedgerQuery query) {
    query.addPrefixes(start + "0", start + "9");
  }
}
