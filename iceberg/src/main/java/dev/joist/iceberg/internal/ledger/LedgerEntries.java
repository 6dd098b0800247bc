package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.shaded.org.apache.commons.lang3.math.NumberUtils;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one commit adds to a {@link Ledger} into rows, and reads their details back. {@code
 * docs/ledger.md} describes the format.
 */
final class LedgerEntries {
  /**
   * The smallest modification time that is read as nanoseconds since the epoch; a smaller value is
   * read as milliseconds. The ledger stores a local file's modification time without a unit, as the
   * file's "version". That time is in nanoseconds if it came from Java's file API, and in
   * milliseconds if it came from Hadoop.
   */
  private static final long LEAST_NANOS = 100_000_000_000_000L;

  private static final String EMPTY = "{}";

  private final long commit;
  private final String attempt;
  private final LedgerRows.Taker rows;

  /** The places of the entries that this commit has replaced so far. */
  private final Set<Place> continued = new HashSet<>();

  LedgerEntries(long commit, String attempt, LedgerRows.Taker rows) {
    this.commit = commit;
    this.attempt = attempt;
    this.rows = rows;
  }

  void add(LedgerCommit made) throws IOException {
    add(Lookups.commit(commit), made.toJson());
    add(Lookups.load(made.load()), EMPTY);
  }

  void addState(SnapshotSettings settings, Optional<String> evidence) throws IOException {
    add(Lookups.settings(commit), settings.toJson());
    if (evidence.isPresent()) {
      add(Lookups.evidence(commit), evidence.get());
    }
  }

  void addFirstSettings(SnapshotSettings settings) throws IOException {
    add(Lookups.FIRST_SETTINGS, settings.toJson());
  }

  void addBatch(String id) throws IOException {
    add(Lookups.batch(id), LedgerLine.print("batch", id));
  }

  /** Marks an entry as replaced. Call this before {@link #add(LoadedFile)} for the same place. */
  void addContinued(Place place, String digest) throws IOException {
    continued.add(place);
    add(Lookups.file(place), continuation(place, digest));
  }

  /**
   * Repeats an entry whose place now has other contents. Its text may yet turn up under a rotated
   * name, long after the entry has ceased to be among the newest of its place.
   */
  void addFormer(LoadedFile file) throws IOException {
    add(Lookups.former(file.place()), details(file));
  }

  /** Repeats {@link #addContinued} for an entry that {@link #addFormer} may have repeated. */
  void addFormerContinued(Place place, String digest) throws IOException {
    add(Lookups.former(place), continuation(place, digest));
  }

  /** Adds a file's entry, and the rows that lead to it from its name, its time and its text. */
  void add(LoadedFile file) throws IOException {
    Place place = file.place();
    Fingerprint contents = file.contents();
    add(Lookups.file(place), details(file));
    String pointer = LedgerLine.print("file", place.uri());
    // A log that grows every minute must not add a row under its name each time.
    if (!continued.contains(place)) {
      add(Lookups.name(place.name()), pointer);
      RotatedNames.Generation numbered = RotatedNames.generation(place).orElse(null);
      if (numbered != null && numbered.isCertain()) {
        add(Lookups.log(numbered.log().name()), pointer);
      }
    }
    if (file.modified() != null) {
      add(Lookups.nameAndTime(place.name(), file.modified()), pointer);
    }
    for (Fingerprint.Part part :
        file.textSize() > 0 ? contents.parts() : List.<Fingerprint.Part>of()) {
      add(Lookups.text(part), pointer);
    }
  }

  void add(LoadedArchive archive) throws IOException {
    add(
        Lookups.archive(archive.place()),
        LedgerLine.print(
            "archive",
            archive.place(),
            "size",
            archive.size(),
            "version",
            archive.version(),
            "choice",
            archive.choice(),
            "members",
            archive.members()));
  }

  void addDeletion(byte[] key, byte[] order) throws IOException {
    add(Lookups.key(key), "{\"order\":\"" + HexFormat.of().formatHex(order) + "\"}");
  }

  /**
   * Returns the place that a file's entry, a "continued" line or a pointer to an entry is about.
   */
  static Place place(LedgerLine line) {
    return new Place(line.text(line.has("continued") ? "continued" : "file"));
  }

  static LoadedFile entry(LedgerLine line) {
    Place place = place(line);
    Fingerprint.Part stored = new Fingerprint.Part(line.number("size"), line.text("digest"));
    return new LoadedFile(
        place,
        line.text("version"),
        line.has("modified")
            ? line.value("modified", Instant::parse)
            : timeIn(place, line.text("version")),
        new Fingerprint(
            stored,
            line.has("textSize")
                ? new Fingerprint.Part(line.number("textSize"), line.text("textDigest"))
                : stored));
  }

  /**
   * Returns whether a "continued" line refers to this loaded file, going by its checksum. The line
   * has the form {@code {"continued": URI, "digest": CHECKSUM}}. It marks a file's ledger entry as
   * replaced by a newer entry, because the file has grown, moved or been touched.
   */
  static boolean continues(LedgerLine line, LoadedFile file) {
    return file.contents().stored().digest().equals(line.text("digest"));
  }

  static LoadedArchive archive(LedgerLine line) {
    return new LoadedArchive(
        line.text("archive"),
        line.number("size"),
        line.text("version"),
        line.text("choice"),
        (int) line.number("members"));
  }

  private static String details(LoadedFile file) {
    Place place = file.place();
    Fingerprint contents = file.contents();
    List<Object> members =
        new ArrayList<>(
            List.of(
                "file",
                place.uri(),
                "size",
                contents.stored().size(),
                "version",
                file.version(),
                "digest",
                contents.stored().digest()));
    if (file.modified() != null && !file.modified().equals(timeIn(place, file.version()))) {
      members.addAll(List.of("modified", file.modified().toString()));
    }
    if (contents.isCompressed()) {
      members.addAll(
          List.of("textSize", contents.text().size(), "textDigest", contents.text().digest()));
    }
    return LedgerLine.print(members.toArray());
  }

  private static String continuation(Place place, String digest) {
    return LedgerLine.print("continued", place.uri(), "digest", digest);
  }

  private void add(String lookup, String details) throws IOException {
    rows.take(new LedgerRow(lookup, commit, attempt, details));
  }

  /**
   * Returns the modification time that a local file's version string holds; null for any other
   * file.
   */
  private static @Nullable Instant timeIn(Place place, String version) {
    long time = place.uri().startsWith("file:") ? NumberUtils.toLong(version, -1) : -1;
    return time < 0
        ? null
        : time < LEAST_NANOS ? Instant.ofEpochMilli(time) : Instant.ofEpochSecond(0, time);
  }
}
