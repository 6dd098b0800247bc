package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.Sources;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result of listing a load's input once.
 *
 * @param ready the files and streams that may be loaded now, if the table does not have them yet
 * @param unsettled the files that may still be changing, which wait for a later load
 */
public record LoadInput(
    Sources sources, ArchiveSkipper archives, List<InputFile> ready, List<InputFile> unsettled) {
  /**
   * Returns the URI ({@link Place}) of every input file, including the files that may still be
   * changing.
   */
  public Set<Place> places() {
    return Stream.concat(ready.stream(), unsettled.stream())
        .map(InputFile::place)
        .collect(Collectors.toSet());
  }
}
