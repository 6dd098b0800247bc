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
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the loaded files that each input file might be, going by names and times alone. A loaded
 * {@code a/app.jsonl} is a candidate of the file at the same {@link Place} (URI), of {@code
 * b/app.jsonl} with the same modification time, and of its name with a suffix, such as {@code
 * app.jsonl.1}. A loaded {@code app.jsonl.1} is also a candidate of a later generation (a higher
 * rotation number), such as {@code app.jsonl.2}.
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

  private final Set<Place> input;

  /** The places of all candidates, including files that have since moved or been rotated. */
  private final Set<Place> everLoaded = new HashSet<>();

  /** The file names in {@link #everLoaded}. A log keeps its name when its directory moves. */
  private final Set<String> everLoadedNames = new HashSet<>();

  /** The input files with the name and time of an empty file that was loaded elsewhere. */
  private final Set<Place> movedWhileEmpty = new HashSet<>();

  private final Map<String, LoadedFile> lastByName = new HashMap<>();
  private final List<LoadedFile> entries;

  /**
   * Searches the ledger for the candidates of {@code files}. {@code input} holds the places of all
   * input files.
   */
  MatchCandidates(List<InputFile> files, Set<Place> input, Ledger ledger) throws IOException {
    this.input = input;
    files.forEach(this::index);
    List<LoadedFile> found = files.isEmpty() ? List.of() : ledger.entries(this::note);
    // A file that was moved and has also grown or been rotated has a new time. It is found through
    // the unchanged files that moved with it, which show where its directory went.
    found.forEach(this::noteMovedDirectory);
    entries = movedDirectories.isEmpty() ? found : ledger.entries(this::note);
  }

  /**
   * Returns the candidates, the oldest first, except records that the ledger has since replaced
   * because the file grew or moved.
   */
  List<LoadedFile> entries() {
    return entries;
  }

  /**
   * Returns the input files that might be this loaded file, with those in the same directory first.
   * Lower rotation numbers come first, which leaves the higher numbers for loaded files that have
   * no other candidate.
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

  /** Returns the file that was last loaded under a file's name, in whichever directory. */
  Optional<LoadedFile> namesake(InputFile file) {
    return Optional.ofNullable(lastByName.get(file.place().name()));
  }

  /**
   * Returns the log and rotation number of a place, if it is a numbered name of a log, such as
   * {@code app.jsonl.2}.
   */
  Optional<RotatedNames.Generation> generation(Place place) {
    return RotatedNames.generation(place).filter(this::isOfALog);
  }

  boolean wasEverLoaded(Place place) {
    return everLoadedNames.contains(place.name());
  }

  /** Returns whether a place is that of a live log or of one of its rotated files. */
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
    Predicate<LoadedFile> isRelated =
        loaded ->
            isRelative(loaded)
                || RotatedNames.withoutSuffix(loaded.place().name()).stream()
                    .anyMatch(names::contains);
    return !byPlace.isEmpty() && !first.entries(isRelated).equals(second.entries(isRelated));
  }

  private void index(InputFile file) {
    Place place = file.place();
    byPlace.put(place, file);
    names.add(place.name());
    add(byNameAndSecond, nameAndSecond(place, file.file().modified()), file);
    Set<String> shorter = RotatedNames.withoutSuffix(place.name());
    if (place.isMember()) {
      // Some loggers pack each rotated log into an archive that is named after it.
      shorter.addAll(RotatedNames.withoutSuffix(place.file().name()));
    }
    shorter.forEach(name -> add(byNameWithoutSuffix, name, file));
    RotatedNames.generation(place)
        .ifPresent(
            generation -> {
              add(byLog, generation.log(), file);
              numbers.put(place, generation.number());
            });
  }

  /**
   * Records a loaded file in the lookup tables, and returns whether it is a candidate of an input
   * file.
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
    Place moved = afterMove(loaded.place());
    return byPlace.containsKey(loaded.place())
        || byPlace.containsKey(moved)
        || byNameWithoutSuffix.containsKey(moved.name())
        || (names.contains(moved.name()) && withNameAndTimeOf(loaded).findAny().isPresent())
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
   * Returns the input files of the same log that have a higher rotation number, or a date in place
   * of the number.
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
    movedDirectories.putIfAbsent(from + "/", to + "/");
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

  private static String lastName(String uri) {
    return uri.substring(uri.lastIndexOf('/'));
  }

  private static String nameAndSecond(Place place, Instant time) {
    return place.name() + "/" + time.getEpochSecond();
  }

  private static <K> void add(Map<K, List<InputFile>> index, K key, InputFile file) {
    index.computeIfAbsent(key, absent -> new ArrayList<>()).add(file);
  }
}
