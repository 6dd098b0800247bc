package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.FileNames;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Pairs input files with the already loaded files that they might be, since a loaded file may have
 * been moved or renamed. This class looks only at names and modification times, not at contents.
 * The loaded files come from the {@link Ledger}, the table's record of them. A file's "place" is
 * its URI ({@link Place}).
 *
 * <p>A loaded {@code a/app.jsonl} might now be the file at the same URI, or {@code b/app.jsonl}
 * with the same modification time, or a file whose name has gained a suffix, such as {@code
 * app.jsonl.1}. A loaded {@code app.jsonl.1} might also now be a file with a higher log rotation
 * number, such as {@code app.jsonl.2}.
 */
final class MatchCandidates {
  private final Map<Place, InputFile> byPlace = new HashMap<>();
  private final Map<String, List<InputFile>> byNameAndSecond = new HashMap<>();
  private final Map<String, List<InputFile>> byNameWithoutSuffix = new HashMap<>();
  private final Map<Place, List<InputFile>> byLog = new HashMap<>();
  private final Map<Place, Integer> numbers = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  /** Maps the old URI of each directory that is seen to have moved to its new URI. */
  private final Map<String, String> movedDirectories = new HashMap<>();

  /** The reverse of {@link #movedDirectories}. */
  private final Map<String, List<String>> formerDirectories = new HashMap<>();

  private final Set<Place> input;

  /**
   * The URIs of all loaded files that an input file might be, including files that have since moved
   * or been rotated.
   */
  private final Set<Place> everLoaded = new HashSet<>();

  /**
   * The file names of the URIs in {@link #everLoaded}. Names are kept separately because they still
   * identify a log after its directory has moved.
   */
  private final Set<String> everLoadedNames = new HashSet<>();

  /**
   * The URIs of the input files that may be an empty loaded file that was moved, going by name and
   * modification time.
   */
  private final Set<Place> movedWhileEmpty = new HashSet<>();

  private final Map<String, LoadedFile> lastByName = new HashMap<>();
  private final List<LoadedFile> entries;

  /**
   * Searches the ledger for the loaded files that any of {@code files} might be. {@code input}
   * holds the URIs of all input files.
   */
  MatchCandidates(List<InputFile> files, Set<Place> input, LoadedFiles ledger) throws IOException {
    this.input = input;
    files.forEach(this::index);
    List<LoadedFile> found = search(ledger);
    // A moved file is normally found by its name and modification time. That fails if the file has
    // also grown or been rotated. So use the unchanged files to work out which directories have
    // moved, and then search the ledger again with those moves applied.
    found.forEach(this::noteMovedDirectory);
    entries = movedDirectories.isEmpty() ? found : search(ledger);
  }

  /**
   * Returns the loaded files that an input file might be, the oldest first. If a file later grew or
   * moved, its old ledger entry is left out.
   */
  List<LoadedFile> entries() {
    return entries;
  }

  /**
   * Returns the input files that might be this loaded file, with those in the same directory first.
   * Ties are ordered by rotation number, so {@code app.jsonl.1} is tried before {@code
   * app.jsonl.2}. Rotation only ever raises a file's number, so this keeps the higher numbers free
   * for older loaded files.
   */
  List<InputFile> of(LoadedFile loaded) {
    Place moved = afterMove(loaded.place());
    Stream<InputFile> generations = generation(moved).stream().flatMap(this::laterThan);
    return Stream.of(
            Stream.of(loaded.place(), moved)
                .flatMap(place -> Stream.ofNullable(byPlace.get(place))),
            withNameAndTimeOf(loaded),
            byNameWithoutSuffix.getOrDefault(loaded.place().name(), List.of()).stream(),
            generations)
        .flatMap(files -> files)
        .distinct()
        .sorted(
            Comparator.comparing(
                    (InputFile file) -> !file.place().directory().equals(moved.directory()))
                .thenComparing(this::numberOf))
        .toList();
  }

  /**
   * Returns the most recently loaded file that has the same name as an input file, in any
   * directory.
   */
  Optional<LoadedFile> namesake(InputFile file) {
    return Optional.ofNullable(lastByName.get(file.place().name()));
  }

  /**
   * Splits a rotated log file's URI into the log and the rotation number, such as {@code
   * app.jsonl.2} into {@code app.jsonl} and 2. Returns empty for any other URI.
   */
  Optional<RotatedNames.Generation> generation(Place place) {
    return RotatedNames.generation(place).filter(this::isOfALog);
  }

  boolean wasEverLoaded(Place place) {
    return everLoadedNames.contains(place.name());
  }

  /**
   * Returns whether a URI seems to name a log that is being written, such as {@code app.jsonl}, or
   * one of its rotated files, such as {@code app.jsonl.1}.
   */
  boolean belongsToALog(Place place) {
    return everLoaded.contains(place)
        || movedWhileEmpty.contains(place)
        || !FileNames.withoutRotation(place.name())
            .equals(FileNames.withoutCompression(place.name()))
        || RotatedNames.withoutSuffix(place.name()).stream()
            .map(place::withName)
            .anyMatch(this::isKnown)
        || byNameWithoutSuffix.getOrDefault(place.name(), List.of()).stream()
            .anyMatch(rotated -> rotated.place().directory().equals(place.directory()));
  }

  /**
   * Returns whether two versions of the ledger differ in any loaded file that is related to these
   * input files.
   */
  boolean differIn(Ledger first, Ledger second) throws IOException {
    if (byPlace.isEmpty()) {
      return false;
    }
    OptionalLong shared = second.lastCommitSharedWith(first);
    return shared.isEmpty()
        || second
            .files()
            .hasChangedAfter(
                shared.getAsLong(),
                (place, modified) ->
                    isRelativeByName(place)
                        || modified
                            .filter(time -> byNameAndSecond.containsKey(nameAndSecond(place, time)))
                            .isPresent()
                        || RotatedNames.withoutSuffix(place.name()).stream()
                            .anyMatch(names::contains));
  }

  private List<LoadedFile> search(LoadedFiles ledger) throws IOException {
    if (byPlace.isEmpty() || ledger.isEmpty()) {
      return List.of();
    }
    return ledger.entries(
        RelatedPlaces.of(byPlace.values(), this::beforeMoves, ledger),
        place -> names.contains(place.name()) || isRelativeByName(place),
        this::note);
  }

  private void index(InputFile file) {
    Place place = file.place();
    byPlace.put(place, file);
    names.add(place.name());
    add(byNameAndSecond, nameAndSecond(place, file.file().modified()), file);
    RotatedNames.earlierNames(place).forEach(name -> add(byNameWithoutSuffix, name, file));
    RotatedNames.generation(place)
        .ifPresent(
            generation -> {
              add(byLog, generation.log(), file);
              numbers.put(place, generation.number());
            });
  }

  /**
   * Records a loaded file in this object's sets and maps, and returns whether any input file might
   * be that loaded file.
   */
  private boolean note(LoadedFile loaded) {
    if (names.contains(loaded.place().name())) {
      lastByName.put(loaded.place().name(), loaded);
    }
    if (!isRelative(loaded)) {
      return false;
    }
    everLoaded.add(loaded.place());
    everLoadedNames.add(loaded.place().name());
    if (loaded.textSize() == 0) {
      withNameAndTimeOf(loaded).forEach(file -> movedWhileEmpty.add(file.place()));
    }
    return true;
  }

  private boolean isRelative(LoadedFile loaded) {
    return isRelativeByName(loaded.place()) || withNameAndTimeOf(loaded).findAny().isPresent();
  }

  private boolean isRelativeByName(Place loaded) {
    Place moved = afterMove(loaded);
    return byPlace.containsKey(loaded)
        || byPlace.containsKey(moved)
        || byNameWithoutSuffix.containsKey(moved.name())
        || RotatedNames.generation(moved)
            .filter(
                old ->
                    byLog.containsKey(old.log())
                        || (old.isCertain() && byNameWithoutSuffix.containsKey(old.log().name())))
            .isPresent();
  }

  private Stream<InputFile> withNameAndTimeOf(LoadedFile loaded) {
    return Stream.ofNullable(loaded.modified())
        .flatMap(
            time ->
                byNameAndSecond
                    .getOrDefault(nameAndSecond(loaded.place(), time), List.of())
                    .stream())
        .filter(file -> loaded.wasModifiedAt(file.file().modified()));
  }

  /**
   * Returns the input files that a rotated log file may have been renamed to. For {@code
   * app.jsonl.1}, those have a higher number, such as {@code app.jsonl.2}, or a date in place of
   * the number.
   */
  private Stream<InputFile> laterThan(RotatedNames.Generation old) {
    Stream<InputFile> dated =
        byNameWithoutSuffix.getOrDefault(old.log().name(), List.of()).stream()
            .filter(
                file ->
                    old.isCertain()
                        && !numbers.containsKey(file.place())
                        && file.place().directory().equals(old.log().directory()));
    return Stream.concat(
        byLog.getOrDefault(old.log(), List.of()).stream()
            .filter(file -> numberOf(file) > old.number()),
        dated);
  }

  private int numberOf(InputFile file) {
    return numbers.getOrDefault(file.place(), 0);
  }

  private boolean isOfALog(RotatedNames.Generation generation) {
    return generation.isCertain() || isKnown(generation.log());
  }

  private boolean isKnown(Place place) {
    return input.contains(place) || everLoadedNames.contains(place.name());
  }

  /**
   * Records a directory as moved if a loaded file is found elsewhere with the same name, time and
   * size. If {@code a/x/f} is now {@code b/x/f}, then {@code a} has moved to {@code b}.
   */
  private void noteMovedDirectory(LoadedFile loaded) {
    if (loaded.place().isMember() || input.contains(loaded.place())) {
      return;
    }
    withNameAndTimeOf(loaded)
        .filter(
            file ->
                file.source().size() == loaded.contents().stored().size()
                    && !everLoaded.contains(file.place()))
        .findFirst()
        .ifPresent(file -> noteMove(loaded.place().uri(), file.place().uri()));
  }

  private void noteMove(String from, String to) {
    while (lastName(from).equals(lastName(to)) && !lastName(from).equals("/")) {
      from = from.substring(0, from.lastIndexOf('/'));
      to = to.substring(0, to.lastIndexOf('/'));
    }
    if (movedDirectories.putIfAbsent(from + "/", to + "/") == null) {
      add(formerDirectories, to + "/", from + "/");
    }
  }

  private Place afterMove(Place place) {
    String uri = place.uri();
    for (int slash = movedDirectories.isEmpty() ? -1 : uri.lastIndexOf('/');
        slash > 0;
        slash = uri.lastIndexOf('/', slash - 1)) {
      String moved = movedDirectories.get(uri.substring(0, slash + 1));
      if (moved != null) {
        return new Place(moved + uri.substring(slash + 1));
      }
    }
    return place;
  }

  private List<Place> beforeMoves(Place place) {
    String uri = place.uri();
    List<Place> former = new ArrayList<>();
    for (int slash = uri.lastIndexOf('/'); slash > 0; slash = uri.lastIndexOf('/', slash - 1)) {
      for (String directory :
          formerDirectories.getOrDefault(uri.substring(0, slash + 1), List.of())) {
        former.add(new Place(directory + uri.substring(slash + 1)));
      }
    }
    return former;
  }

  private static String lastName(String uri) {
    return uri.substring(uri.lastIndexOf('/'));
  }

  private static String nameAndSecond(Place place, Instant time) {
    return place.name() + "/" + time.getEpochSecond();
  }

  private static <K, V> void add(Map<K, List<V>> index, K key, V value) {
    index.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
  }
}
