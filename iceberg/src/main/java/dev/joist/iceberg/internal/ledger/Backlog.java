package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.pipeline.Engine;
import dev.joist.core.chunk.ResumePoint;
import dev.joist.core.codec.DamagedException;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of an input that a table has not loaded yet: new files, the text appended to loaded
 * files, and streams. It is found by comparing the input with the {@link Ledger}, the table's
 * record of loaded files. A {@link Place} is the URI by which the ledger knows a file.
 */
public final class Backlog {
  private final List<Item> items = new ArrayList<>();
  private final List<String> changed = new ArrayList<>();

  /**
   * The input files that have no new rows, such as loaded files that were only moved or touched.
   * Their current URI and modification time are recorded in the ledger, so that later loads can
   * skip them without reading them.
   */
  private final List<LoadedFile> recognized = new ArrayList<>();

  /**
   * The old ledger entries of the input files that have grown, moved or been touched since they
   * were loaded.
   */
  private final List<LoadedFile> continued;

  private final LoadedFileMatcher matcher;
  private final List<LoadedArchive> archives;

  /** The files that wait only because a file that is left out may be their rotated log. */
  private final List<InputFile> blocked = new ArrayList<>();

  private final LeftOutFiles leftOut;
  private final Ledger ledger;
  private final Syntax syntax;
  private int skipped;

  /** The files that are left for a later load, because their log is being rotated. */
  private final Set<InputFile> waiting = new HashSet<>();

  /**
   * A file or stream to read. If the table has already loaded the first part of the file, {@code
   * from} is where reading resumes; otherwise it is null. {@code digest} computes the file's
   * checksums, and is null for a stream.
   */
  private record Item(InputFile inputFile, @Nullable ResumePoint from, @Nullable Digest digest) {}

  /** Compares the input with the ledger. */
  public Backlog(LoadInput input, Ledger ledger, Storage storage) throws IOException {
    this.ledger = ledger;
    syntax = input.sources().syntax();
    List<InputFile> ready = ledger.hasBatch() ? List.of() : input.ready();
    skipped = input.archives().skipped() + input.ready().size() - ready.size();
    matcher =
        LoadedFileMatcher.of(
            ready.stream().filter(file -> !file.isStream()).toList(),
            input.places(),
            ledger.files(),
            storage);
    continued = matcher.continued();
    List<InputFile> taken = new ArrayList<>();
    for (InputFile inputFile : ready) {
      LoadedFileMatcher.Suspect file = matcher.of(inputFile).orElse(null);
      if (inputFile.isStream()) {
        items.add(new Item(inputFile, null, null));
      } else if (file == null) {
        skipped++;
      } else if (file.loaded != null) {
        addLoaded(file, file.loaded);
      } else if (!addUnknown(file, input)) {
        waiting.add(inputFile);
        continue;
      }
      taken.add(inputFile);
    }
    Set<Place> incomplete =
        input.leftOut().files().stream()
            .map(file -> file.place().file())
            .collect(Collectors.toSet());
    archives =
        input
            .archives()
            .completedBy(
                taken.stream().filter(file -> !incomplete.contains(file.place().file())).toList());
    // Another loader may have taken a file since --follow left it out.
    leftOut =
        new LeftOutFiles(
            Stream.concat(
                    input.leftOut().files().stream().filter(file -> !ledger.has(file)),
                    blocked.stream())
                .toList(),
            input.leftOut().postponed(),
            input.leftOut().errors(),
            Stream.concat(
                    input.leftOut().notes().stream(),
                    blocked.stream()
                        .map(
                            log ->
                                log.source().name()
                                    + " has no error, but waits until its rotated file is loaded"))
                .toList());
    new LogOrder(matcher).sort(items, Item::inputFile);
  }

  private Backlog(Backlog whole, List<Item> remaining) {
    items.addAll(remaining);
    recognized.addAll(whole.recognized);
    continued = whole.continued;
    matcher = whole.matcher;
    archives = whole.archives;
    leftOut = LeftOutFiles.NONE;
    ledger = whole.ledger;
    syntax = whole.syntax;
    skipped = whole.skipped + whole.size() - remaining.size();
  }

  /**
   * Returns what remains of this backlog for a table that may have some of it already. Returns this
   * very backlog if the table has none of it. That table's ledger lacks the files that had no rows
   * for it, so it can only shorten the backlog.
   */
  public Backlog beyond(Ledger other, LoadInput input, Storage storage) throws IOException {
    List<InputFile> doubtful =
        items.stream()
            .filter(item -> other.hasBatch() || !isSurelyNewTo(other, item))
            .map(Item::inputFile)
            .toList();
    Set<InputFile> files = Set.copyOf(doubtful);
    List<InputFile> rest =
        Stream.of(input.ready(), input.unsettled(), input.leftOut().files())
            .flatMap(List::stream)
            .filter(file -> !files.contains(file))
            .toList();
    Backlog theirs =
        new Backlog(
            new LoadInput(
                input.sources(),
                new ArchiveSkipper(Ledger::empty),
                doubtful,
                rest,
                LeftOutFiles.NONE),
            other,
            storage);
    Map<InputFile, Item> lacking = new HashMap<>();
    theirs.items.forEach(item -> lacking.put(item.inputFile, item));
    List<Item> remaining = new ArrayList<>();
    for (Item item : items) {
      Item own = lacking.get(item.inputFile);
      if (own != null && offsetOf(own) > offsetOf(item)) {
        remaining.add(new Item(item.inputFile, own.from, item.digest));
      } else if (own != null
          || !files.contains(item.inputFile)
          || theirs.waiting.contains(item.inputFile)) {
        remaining.add(item);
      }
    }
    return remaining.equals(items) ? this : new Backlog(this, remaining);
  }

  /**
   * Returns whether another ledger has no more of a grown file than this backlog's has. Finding
   * that out from the file would read it once for each table.
   */
  private boolean isSurelyNewTo(Ledger other, Item item) {
    Place place = item.inputFile.place();
    return item.from != null
        && ledger
            .files()
            .entry(place)
            .flatMap(
                ours ->
                    other
                        .files()
                        .entry(place)
                        .filter(theirs -> theirs.textSize() <= ours.textSize()))
            .isPresent();
  }

  /** Returns the files of which nothing is loaded. */
  public List<InputFile> wholeFiles() {
    return items.stream().filter(item -> item.from == null).map(Item::inputFile).toList();
  }

  private static long offsetOf(Item item) {
    return item.from == null ? 0 : item.from.offset();
  }

  public int size() {
    return items.size();
  }

  public int skipped() {
    return skipped;
  }

  /** Returns whether only the new part of some file is read. */
  public boolean resumesAFile() {
    return items.stream().anyMatch(item -> item.from != null);
  }

  /**
   * Returns whether each ready file is loaded once this backlog is, or is left out until it
   * changes.
   */
  public boolean isAllThereIs() {
    return waiting.isEmpty() && leftOut.postponed().isEmpty();
  }

  /** Returns the files and streams to read. */
  public List<InputFile> files() {
    return items.stream().map(Item::inputFile).toList();
  }

  /** Returns the files that have an error, and those that must wait for them. */
  public LeftOutFiles leftOut() {
    return leftOut;
  }

  /**
   * Returns the names of the loaded files that have since changed in any way other than by growing.
   */
  public List<String> changed() {
    return changed;
  }

  /** Returns whether this backlog is still correct after another writer has changed the ledger. */
  public boolean holdsUnder(Ledger latest) throws IOException {
    return ledger.hasBatch() == latest.hasBatch()
        && ledger.files().agreesWith(latest.files())
        && !matcher.candidates().differIn(ledger, latest);
  }

  /** Returns the sources to read. The source of a file that grew covers only the new part. */
  public List<Source> sources() {
    List<Source> whole =
        Source.OfMember.withOwnArchives(
            items.stream().map(item -> item.inputFile.source()).toList());
    return IntStream.range(0, size()).mapToObj(i -> rest(whole.get(i), items.get(i))).toList();
  }

  /**
   * Like {@link #sources}, but reading the sources also computes each file's sizes and checksums
   * ({@link Fingerprint}). The sources must be read in this JVM.
   */
  public List<Source> watchedSources() {
    List<Source> sources = new ArrayList<>(sources());
    for (int i = 0; i < size(); i++) {
      Digest digest = items.get(i).digest;
      if (digest != null) {
        sources.set(i, new WatchedSource(sources.get(i), digest));
      }
    }
    return sources;
  }

  /**
   * Records this backlog's files, with their checksums, in a ledger update. Call this after the
   * sources are read. Checksums are normally computed during that read. If this JVM did not read a
   * file to its end, as in a Spark job, {@code engine} reads the file again to compute them.
   * Returns the names of the new files that duplicate the contents of another file.
   */
  public List<String> enterInto(LedgerUpdate ledgerUpdate, Engine engine) throws IOException {
    List<Item> files = items.stream().filter(item -> item.digest != null).toList();
    List<Source> unread =
        files.stream()
            .filter(item -> digestOf(item).whole().isEmpty())
            .map(item -> item.inputFile.source())
            .toList();
    Iterator<Fingerprint> ofUnread =
        (unread.isEmpty()
                ? List.<Fingerprint>of()
                : engine.readEach(Source.OfMember.withOwnArchives(unread), Fingerprint::of))
            .iterator();
    List<LoadedFile> entries =
        files.stream()
            .map(item -> item.inputFile.entry(digestOf(item).whole().orElseGet(ofUnread::next)))
            .toList();
    List<LoadedFile> all = Stream.concat(recognized.stream(), entries.stream()).toList();
    ledgerUpdate.addFiles(continued, all, archives);
    ledgerUpdate.addFormerFiles(
        all.stream()
            .flatMap(file -> matcher.stillAt(file.place()).stream())
            .filter(file -> file.textSize() > 0)
            .toList(),
        continued.stream()
            .filter(file -> !ledger.files().entry(file.place()).equals(Optional.of(file)))
            .toList());
    return repeated(files, entries);
  }

  /**
   * Handles an input file that starts with all the text of a loaded file. If it has no more text,
   * it is skipped. If it has more, only the appended text is loaded. If reading cannot resume after
   * the old text, the file is reported as changed.
   */
  private void addLoaded(LoadedFileMatcher.Suspect file, LoadedFile loaded) throws IOException {
    if (file.digest.isAllOf(loaded)) {
      addRecognized(file);
      return;
    }
    // Compressed files and archive members are not expected to be appended to. So if such a file
    // has grown under the same URI, report it as changed instead of loading only the new text.
    boolean mayGrow =
        !loaded.place().equals(file.inputFile.place())
            || !(file.digest.isCompressed() || loaded.place().isMember());
    ResumePoint from = mayGrow ? resumption(file.inputFile, loaded) : null;
    if (from == null) {
      changed.add(file.inputFile.source().name());
    }
    items.add(new Item(file.inputFile, from, file.digest));
  }

  /**
   * Adds a file that matches no loaded file. Returns false if the file must wait for a later load.
   * That happens during a log rotation. Say {@code app.jsonl} has different contents than when it
   * was loaded, and {@code app.jsonl.1} is still being written. The old contents may have moved to
   * {@code app.jsonl.1}, so {@code app.jsonl} waits until that can be checked.
   */
  private boolean addUnknown(LoadedFileMatcher.Suspect file, LoadInput input) {
    Place place = file.inputFile.place();
    boolean hasChanged =
        matcher.stillAt(place).filter(loaded -> loaded.textSize() > 0).isPresent()
            && !matcher.wasRotatedOver(place);
    // The ledger records an archive as a whole, so a single member cannot wait for a later load.
    if (hasChanged && !place.isMember()) {
      if (input.leftOut().files().stream().anyMatch(other -> mayBeRotatedFrom(place, other))) {
        blocked.add(file.inputFile);
        return false;
      }
      if (input.unsettled().stream().anyMatch(other -> mayBeRotatedFrom(place, other))) {
        return false;
      }
    }
    if (hasChanged) {
      changed.add(file.inputFile.source().name());
    }
    boolean isEmpty = file.digest.whole().filter(all -> all.text().size() == 0).isPresent();
    if (isEmpty && !hasChanged && matcher.candidates().belongsToALog(place)) {
      // Validation normally reports an empty input file, since its producer may have failed. Empty
      // files are normal after log rotation, so record this one in the ledger without loading it.
      addRecognized(file);
    } else {
      items.add(new Item(file.inputFile, null, file.digest));
    }
    return true;
  }

  private void addRecognized(LoadedFileMatcher.Suspect file) {
    recognized.add(file.inputFile.entry(file.digest.whole().orElseThrow()));
    skipped++;
  }

  private static boolean mayBeRotatedFrom(Place log, InputFile other) {
    return other.source().size() > 0
        && RotatedNames.withoutSuffix(other.place().name()).contains(log.name());
  }

  private @Nullable ResumePoint resumption(InputFile grown, LoadedFile loaded) throws IOException {
    Source source = Source.OfMember.withOwnArchives(List.of(grown.source())).get(0);
    try {
      return ResumePoint.after(loaded.textSize(), source, syntax).orElse(null);
    } catch (DamagedException inWhatWasAdded) {
      // The part that was appended to the file is corrupt. There is no need to throw here: the load
      // fails with the same error when it reads that part's records.
      return new ResumePoint(loaded.textSize(), 1);
    } catch (IOException e) {
      throw StorageException.cannot("read " + source.name(), e);
    } finally {
      source.release();
    }
  }

  private static Source rest(Source whole, Item item) {
    ResumePoint from = item.from;
    if (from == null || from.offset() == 0) {
      return whole;
    }
    return whole instanceof Source.OfFile file && !digestOf(item).isCompressed()
        ? new Source.OfFile(file.entry(), file.below(), from.offset(), file.end(), from.line())
        : new Source.Rest(whole, from.offset(), from.line());
  }

  /**
   * Returns the names of the new files that have the same text as a loaded file, or as an earlier
   * file of the input.
   */
  private List<String> repeated(List<Item> files, List<LoadedFile> entries) throws IOException {
    Map<Fingerprint.Part, Set<Place>> places =
        ledger
            .files()
            .placesOf(
                entries.stream()
                    .flatMap(entry -> entry.contents().parts().stream())
                    .collect(Collectors.toSet()));
    List<String> repeats = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      Item file = files.get(i);
      LoadedFile entry = entries.get(i);
      boolean repeatsAll = false;
      for (Fingerprint.Part part : entry.contents().parts()) {
        Set<Place> same = places.computeIfAbsent(part, first -> new HashSet<>());
        same.add(entry.place());
        repeatsAll |= same.size() > 1;
      }
      if (file.from == null
          && entry.textSize() > 0
          && (repeatsAll || extendsLoadedFileOfSameName(file))) {
        repeats.add(file.inputFile.source().name());
      }
    }
    return repeats;
  }

  /**
   * Returns whether a file starts with the text of a loaded file of the same name in another
   * directory. Either the loaded file was moved and then appended to, or this is an unrelated new
   * file. The two cases cannot be told apart, so the whole file is loaded with a warning about
   * possible duplicates.
   */
  private boolean extendsLoadedFileOfSameName(Item file) {
    return matcher
        .candidates()
        .namesake(file.inputFile)
        .filter(
            loaded ->
                !loaded.place().equals(file.inputFile.place()) && digestOf(file).startsWith(loaded))
        .isPresent();
  }

  private static Digest digestOf(Item file) {
    return requireNonNull(file.digest);
  }
}
