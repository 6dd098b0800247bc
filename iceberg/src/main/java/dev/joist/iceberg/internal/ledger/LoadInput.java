package dev.joist.iceberg.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result of listing a load's input once.
 *
 * @param ready the files and streams that may be loaded now, if the table does not have them yet
 * @param unsettled the files that may still be changing, which wait for a later load
 * @param leftOut the files that have an error, and are in neither of the other lists
 */
public record LoadInput(
    Sources sources,
    ArchiveSkipper archives,
    List<InputFile> ready,
    List<InputFile> unsettled,
    LeftOutFiles leftOut) {
  /**
   * Returns the URI ({@link Place}) of every input file, including the files that may still be
   * changing.
   */
  public Set<Place> places() {
    return Stream.of(ready, unsettled, leftOut.files())
        .flatMap(List::stream)
        .map(InputFile::place)
        .collect(Collectors.toSet());
  }

  /** Returns a text that is the same for two inputs with the same files, whatever those hold. */
  public String digestOfPlaces() {
    return UUID.nameUUIDFromBytes(
            places().stream().map(Place::uri).sorted().collect(joining("\0")).getBytes(UTF_8))
        .toString();
  }

  /** Returns an input with no files. */
  public static LoadInput none() {
    return new LoadInput(
        Sources.of(List.of(), Syntax.STRICT),
        new ArchiveSkipper(Ledger::empty),
        List.of(),
        List.of(),
        LeftOutFiles.NONE);
  }

  /** Returns this input with only some of its files ready. The others are left for another load. */
  public LoadInput withOnly(Predicate<InputFile> isReady) {
    return new LoadInput(
        sources,
        archives,
        ready.stream().filter(isReady).toList(),
        Stream.concat(unsettled.stream(), ready.stream().filter(isReady.negate())).toList(),
        leftOut);
  }

  /** Returns this input with some of its ready files left out. */
  public LoadInput without(LeftOutFiles more) {
    Set<InputFile> out = Set.copyOf(more.files());
    return new LoadInput(
        sources,
        archives,
        ready.stream().filter(Predicate.not(out::contains)).toList(),
        unsettled,
        leftOut.and(more));
  }

  /**
   * Returns this input without some of its ready files, which have no error, and with a note that
   * says why.
   */
  public LoadInput passingOver(List<InputFile> files, String note) {
    return new LoadInput(
        sources,
        archives,
        ready.stream().filter(Predicate.not(files::contains)).toList(),
        Stream.concat(unsettled.stream(), files.stream()).toList(),
        leftOut.and(new LeftOutFiles(List.of(), List.of(), List.of(), List.of(note))));
  }
}
