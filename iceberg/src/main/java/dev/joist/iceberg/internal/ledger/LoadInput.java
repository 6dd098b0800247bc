package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.Sources;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One lookup of a load's input.
 *
 * @param ready the files and streams to compare with the ledger
 * @param unsettled the files that may still be changing, which wait for a later load
 */
public record LoadInput(
    Sources sources, ArchiveSkipper archives, List<InputFile> ready, List<InputFile> unsettled) {
  /** Returns the places of all its files. */
  public Set<Place> places() {
    return Stream.concat(ready.stream(), unsettled.stream())
        .map(InputFile::place)
        .collect(Collectors.toSet());
  }
}
