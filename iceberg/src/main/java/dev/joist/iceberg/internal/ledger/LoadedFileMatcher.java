package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.core.source.Source;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches input files with files that the table has already loaded, even if they have since grown,
 * moved or been rotated. Loaded files are known from the {@link Ledger}, the table's record of
 * them. A file's "place" is its URI ({@link Place}), and its "text" is its decompressed contents.
 *
 * <p>An input file matches a loaded file if three things hold. First, their names and times suggest
 * a match ({@link MatchCandidates}). Second, the input file starts with all the text of the loaded
 * file. Third, both have the same URI, or the loaded file is no longer at its old URI.
 */
final class LoadedFileMatcher {
  /** An upper bound, in bytes, on the size of an empty file after compression with any codec. */
  private static final int LARGEST_EMPTY_FILE = 256;

  /**
   * An input file whose contents must be compared with loaded files, because the ledger has no
   * entry with the same URI, size and time.
   */
  static final class Suspect {
    final InputFile inputFile;
    final Digest digest;
    private final List<LoadedFile> candidates;

    /** The loaded file that this input file matches; null if there is none. */
    @Nullable LoadedFile loaded;

    private Suspect(
        InputFile inputFile, List<LoadedFile> candidates, Optional<LoadedFile> namesake) {
      this.inputFile = inputFile;
      this.candidates = candidates;
      digest =
          new Digest(
              inputFile.source(), Stream.concat(candidates.stream(), namesake.stream()).toList());
    }
  }

  private final LoadedFiles ledger;
  private final Storage storage;
  private final Set<Place> input;
  private final MatchCandidates candidates;
  private final Map<Place, Suspect> suspects = new LinkedHashMap<>();
  private final Set<LoadedFile> continued = new HashSet<>();
  private final Set<Place> rotatedLogs = new HashSet<>();

  private LoadedFileMatcher(
      List<InputFile> files, Set<Place> input, LoadedFiles ledger, Storage storage)
      throws IOException {
    this.ledger = ledger;
    this.storage = storage;
    this.input = input;
    candidates = new MatchCandidates(files, input, ledger);
    Map<Place, List<LoadedFile>> byFile = new HashMap<>();
    for (LoadedFile loaded : candidates.entries()) {
      for (InputFile file : loaded.textSize() > 0 ? candidates.of(loaded) : List.<InputFile>of()) {
        byFile.computeIfAbsent(file.place(), place -> new ArrayList<>()).add(loaded);
      }
    }
    for (InputFile file : files) {
      suspects.put(
          file.place(),
          new Suspect(
              file, byFile.getOrDefault(file.place(), List.of()), candidates.namesake(file)));
    }
    readStarts();
    // The longest loaded files are matched first, since a longer prefix is better evidence. A short
    // loaded file, such as a log with only a header line, may also be a prefix of the next log
    // file.
    for (LoadedFile loaded :
        candidates.entries().stream()
            .sorted(Comparator.comparingLong(entry -> -entry.textSize()))
            .toList()) {
      if (loaded.textSize() > 0 && !continued.contains(loaded)) {
        findSuccessor(loaded);
      }
    }
  }

  /**
   * Matches the given input files with the loaded files in the ledger.
   *
   * @param input the URIs of all input files, including files that are not ready to be loaded yet
   */
  static LoadedFileMatcher of(
      List<InputFile> files, Set<Place> input, LoadedFiles ledger, Storage storage)
      throws IOException {
    // A file with the same size and modification time as its ledger entry is assumed to be
    // unchanged, and is not read. That can be wrong after a log rotation, since a new app.jsonl may
    // have the same size and time as the old one. If the old text turns up in another file, such as
    // app.jsonl.1, repeat the matching and read app.jsonl too.
    Set<Place> vacated = new HashSet<>();
    while (true) {
      Predicate<InputFile> isUnchanged =
          file ->
              !vacated.contains(file.place())
                  && ledger.entry(file.place()).filter(file::looksLike).isPresent();
      LoadedFileMatcher found =
          new LoadedFileMatcher(
              files.stream().filter(isUnchanged.negate()).toList(), input, ledger, storage);
      if (found.continued.isEmpty()) {
        return found;
      }
      List<Place> falselyUnchanged =
          files.stream()
              .filter(isUnchanged)
              .map(InputFile::place)
              .filter(place -> found.stillAt(place).isEmpty())
              .toList();
      if (falselyUnchanged.isEmpty()) {
        return found;
      }
      vacated.addAll(falselyUnchanged);
    }
  }

  /**
   * Returns the result of comparing an input file with the loaded files; empty if the file has the
   * size and time that it was loaded with.
   */
  Optional<Suspect> of(InputFile file) {
    return Optional.ofNullable(suspects.get(file.place()));
  }

  /** Returns the loaded files that an input file has matched. */
  List<LoadedFile> continued() {
    return candidates.entries().stream().filter(continued::contains).toList();
  }

  /**
   * Returns the file that was last loaded from a URI; empty if there is none, or if an input file
   * has matched that loaded file.
   */
  Optional<LoadedFile> stillAt(Place place) {
    return ledger.entry(place).filter(loaded -> !continued.contains(loaded));
  }

  /**
   * Returns whether log rotation explains why the file at this URI has new contents. True for a
   * numbered log file, such as {@code app.jsonl.3}, whose log has been rotated since the last load.
   * The old contents need not be found under another name, since rotation deletes the oldest file.
   */
  boolean wasRotatedOver(Place place) {
    RotatedNames.Generation generation = candidates.generation(place).orElse(null);
    if (generation == null) {
      return false;
    }
    Place log = generation.log();
    // A rotation is normally detected by finding the log's loaded text under a new name. That
    // cannot work if the log was empty at the last load. In that case, assume a rotation unless the
    // log file is unchanged.
    boolean wasEmpty =
        generation.isCertain() && ledger.entry(log).filter(last -> last.textSize() > 0).isEmpty();
    boolean isUnchanged = ledger.entry(log).isPresent() && !suspects.containsKey(log);
    return rotatedLogs.contains(log) || (wasEmpty && !isUnchanged && candidates.wasEverLoaded(log));
  }

  /**
   * Returns the URIs of the logs, such as {@code app.jsonl}, that are known to have been rotated,
   * because one of their loaded files was found under a new name.
   */
  Set<Place> rotatedLogs() {
    return rotatedLogs;
  }

  MatchCandidates candidates() {
    return candidates;
  }

  /**
   * Reads the start of each input file, as far as is needed to compare it with the loaded files
   * that it might match.
   */
  private void readStarts() throws IOException {
    List<Suspect> toRead =
        suspects.values().stream()
            .filter(file -> !file.candidates.isEmpty() || mayBeAnEmptyLog(file.inputFile))
            .toList();
    List<Source> sources =
        Source.OfMember.withOwnArchives(
            toRead.stream().map(file -> file.inputFile.source()).toList());
    try {
      for (int i = 0; i < sources.size(); i++) {
        Source source = sources.get(i);
        toRead.get(i).digest.read(source, bytesToCompare(source.size(), toRead.get(i).candidates));
        if (source.hasChanged()) {
          throw StorageException.changed(source.name());
        }
      }
    } finally {
      for (Source source : sources) {
        source.release();
      }
    }
  }

  private boolean mayBeAnEmptyLog(InputFile file) {
    return file.source().size() < LARGEST_EMPTY_FILE && candidates.belongsToALog(file.place());
  }

  private static long bytesToCompare(long storedSize, List<LoadedFile> candidates) {
    return candidates.stream()
        .mapToLong(
            loaded ->
                loaded.contents().stored().size() == storedSize
                    ? Long.MAX_VALUE
                    : loaded.textSize())
        .max()
        .orElse(0);
  }

  private void findSuccessor(LoadedFile loaded) throws IOException {
    Suspect inItsPlace = suspects.get(loaded.place());
    if (inItsPlace != null && inItsPlace.loaded == null && inItsPlace.digest.startsWith(loaded)) {
      // The ledger may have several entries for this URI, and only the latest may match. A file
      // that was reverted to older contents counts as changed.
      if (ledger.entry(loaded.place()).equals(Optional.of(loaded))) {
        assign(inItsPlace, loaded);
      }
      return;
    }
    for (InputFile file : candidates.of(loaded)) {
      Suspect successor = requireNonNull(suspects.get(file.place()));
      if (successor.loaded == null && successor.digest.startsWith(loaded)) {
        if (inItsPlace != null || isGone(loaded, file)) {
          assign(successor, loaded);
        }
        return;
      }
    }
  }

  private void assign(Suspect file, LoadedFile loaded) {
    file.loaded = loaded;
    if (!file.inputFile.place().name().equals(loaded.place().name())) {
      rotatedLogs.add(
          candidates
              .generation(loaded.place())
              .map(RotatedNames.Generation::log)
              .orElse(loaded.place()));
      candidates
          .generation(file.inputFile.place())
          .ifPresent(generation -> rotatedLogs.add(generation.log()));
    }
    // Joist 0.2.0 added a ledger entry each time that a file grew, and left the older entries in
    // place. Mark those older entries as matched too.
    for (LoadedFile earlier : file.candidates) {
      if (earlier.place().equals(loaded.place())
          && earlier.textSize() <= loaded.textSize()
          && file.digest.startsWith(earlier)) {
        continued.add(earlier);
      }
    }
  }

  /**
   * Returns whether a loaded file is no longer at the URI that it was loaded from. {@code
   * successor} is the input file that starts with the loaded file's text. Also returns true if the
   * old URI is just another path to {@code successor}, such as through a link.
   */
  private boolean isGone(LoadedFile loaded, InputFile successor) throws IOException {
    StoragePath path = loaded.place().path(storage, successor.file().path());
    PathInfo there;
    try {
      there = path.stat().filter(PathInfo::isFile).orElse(null);
    } catch (FileSystemException noWayThere) {
      return true;
    }
    if (there == null
        || (!input.contains(loaded.place()) && path.isSameFile(successor.file().path()))) {
      return true;
    }
    if (loaded.place().isMember()) {
      return !there.version().equals(loaded.version()) && !input.contains(loaded.place());
    }
    Source file = new Source.OfFile(there, "");
    Digest digest = new Digest(file, List.of(loaded));
    digest.read(file, bytesToCompare(file.size(), List.of(loaded)));
    return !digest.startsWith(loaded);
  }
}
