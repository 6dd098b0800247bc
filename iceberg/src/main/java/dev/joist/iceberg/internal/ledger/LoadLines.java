package dev.joist.iceberg.internal.ledger;

import dev.joist.shaded.org.apache.commons.lang3.math.NumberUtils;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the JSON lines in which a table's {@link Ledger} records each load, and the
 * files and archives that the load read. {@code docs/tables.md} describes the format.
 */
final class LoadLines {
  /**
   * The smallest modification time that is read as nanoseconds since the epoch; a smaller value is
   * read as milliseconds. The ledger stores a local file's modification time without a unit, as the
   * file's "version". That time is in nanoseconds if it came from Java's file API, and in
   * milliseconds if it came from Hadoop.
   */
  private static final long LEAST_NANOS = 100_000_000_000_000L;

  private LoadLines() {}

  static void write(CommittedLoad load, LedgerLog.Addition lines) throws IOException {
    lines.add(
        "load",
        load.id(),
        "parent",
        load.parent(),
        "snapshot",
        load.snapshot(),
        "sequence",
        load.sequence());
  }

  static CommittedLoad commit(LedgerLog.Line line) {
    return new CommittedLoad(
        line.text("load"), line.text("parent"), line.number("snapshot"), line.number("sequence"));
  }

  static void write(LoadedFile file, LedgerLog.Addition lines) throws IOException {
    Fingerprint contents = file.contents();
    List<Object> members =
        new ArrayList<>(
            List.of(
                "file",
                file.place().uri(),
                "size",
                contents.stored().size(),
                "version",
                file.version(),
                "digest",
                contents.stored().digest()));
    if (file.modified() != null && !file.modified().equals(timeIn(file.place(), file.version()))) {
      members.addAll(List.of("modified", file.modified().toString()));
    }
    if (contents.isCompressed()) {
      members.addAll(
          List.of("textSize", contents.text().size(), "textDigest", contents.text().digest()));
    }
    lines.add(members.toArray());
  }

  static LoadedFile entry(LedgerLog.Line line) {
    Place place = new Place(line.text("file"));
    Fingerprint.Part stored = new Fingerprint.Part(line.number("size"), line.text("digest"));
    return new LoadedFile(
        place,
        line.text("version"),
        line.has("modified")
            ? Instant.parse(line.text("modified"))
            : timeIn(place, line.text("version")),
        new Fingerprint(
            stored,
            line.has("textSize")
                ? new Fingerprint.Part(line.number("textSize"), line.text("textDigest"))
                : stored));
  }

  static void writeContinued(LoadedFile file, LedgerLog.Addition lines) throws IOException {
    lines.add("continued", file.place().uri(), "digest", file.contents().stored().digest());
  }

  /**
   * Returns whether a "continued" line refers to this loaded file, going by its checksum. The line
   * has the form {@code {"continued": URI, "digest": CHECKSUM}}. It marks a file's ledger entry as
   * replaced by a newer entry, because the file has grown, moved or been touched.
   */
  static boolean continues(LedgerLog.Line line, LoadedFile file) {
    return file.contents().stored().digest().equals(line.text("digest"));
  }

  static void write(LoadedArchive archive, LedgerLog.Addition lines) throws IOException {
    lines.add(
        "archive",
        archive.place(),
        "size",
        archive.size(),
        "version",
        archive.version(),
        "choice",
        archive.choice(),
        "members",
        archive.members());
  }

  static LoadedArchive archive(LedgerLog.Line line) {
    return new LoadedArchive(
        line.text("archive"),
        line.number("size"),
        line.text("version"),
        line.text("choice"),
        (int) line.number("members"));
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
