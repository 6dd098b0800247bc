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
 * The loaded files that some files of the input could be, going by their names and times alone. A
 * loaded file is a relative of the file at its own place, of one with its name and time in another
 * directory, of one whose name is its own with a suffix, and of a later generation of its log.
 */
final class Relatives {
  private final Map<Place, InputFile> byPlace = new HashMap<>();
  private final Map<String, List<InputFile>> byNameAndSecond = new HashMap<>();
  private final Map<String, List<InputFile>> byNameWithoutSuffix = new HashMap<>();
  private final Map<Place, List<InputFile>> byLog = new HashMap<>();
  private final Map<Place, Integer> numbers = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  /** The new place of each directory that is seen to have moved. */
  private final Map<String, String> movedDirectories = new HashMap<>();

  private final Set<Place> input;

  /** The places of the relatives, also of those that have since moved on. */
  private final Set<Place> everLoaded = new HashSet<>();

  /** The names of those places. A log keeps its name when its directory moves. */
  private final Set<String> everLoadedNames = new HashSet<>();

  /** The files with the name and time of an empty file that was loaded elsewhere. */
  private final Set<Place> movedWhileEmpty = new HashSet<>();

  private final Map<String, LoadedFile> lastByName = new HashMap<>();
  private final List<LoadedFile> entries;

  /** Looks up the relatives of some files, given the places of the whole input. */
  Relatives(List<InputFile> files, Set<Place> input, Ledger ledger) throws IOException {
    this.input = input;
    files.forEach(this::index);
    List<LoadedFile> found = files.isEmpty() ? List.of() : ledger.entries(this::note);
    // A file that has also grown or been rotated is found by way of the others that moved with it.
    found.forEach(this::noteMovedDirectory);
    entries = movedDirectories.isEmpty() ? found : ledger.entries(this::note);
  }

  /** Returns the relatives that no later file has continued, the oldest first. */
  List<LoadedFile> entries() {
    return entries;
  }

  /**
   * Returns the files that could be a loaded one, those in its own directory first. Among
   * generations the lowest comes first, which leaves the higher ones to the files that can be no
   * other.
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

  /** Returns the generation that a place is, if it is one of a log's numbered names. */
  Optional<RotatedNames.Generation> generation(Place place) {
    return RotatedNames.generation(place).filter(this::isOfALog);
  }

  boolean wasEverLoaded(Place place) {
    return everLoadedNames.contains(place.name());
  }

  /** Returns whether a log is written at a place, or has been rotated to it. */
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
   * Returns whether a ledger has gained or lost a file that bears on these, compared to another.
   */
  boolean differIn(Ledger first, Ledger second) throws IOException {
    Predicate<LoadedFile> bears =
        loaded ->
            isRelative(loaded)
                || RotatedNames.withoutSuffix(loaded.place().name()).stream()
                    .anyMatch(names::contains);
    return !byPlace.isEmpty() && !first.entries(bears).equals(second.entries(bears));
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

  /** Sees each file that was ever loaded, and returns whether to keep it. */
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

  /** Returns the files of the same log with a higher number, or with a date in its place. */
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

  /** If {@code a/x/f} is now {@code b/x/f}, then {@code a} has moved to {@code b}. */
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
