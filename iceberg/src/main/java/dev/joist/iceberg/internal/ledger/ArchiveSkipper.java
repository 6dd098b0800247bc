package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.KnownArchives;
import dev.joist.core.storage.PathInfo;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Skips, without opening them, the archives that a table has already loaded completely. A new
 * instance is used each time that the input is listed. The instance also remembers the archives
 * that it did not skip. The load later records those in the {@link Ledger}, the table's record of
 * loaded files.
 */
public final class ArchiveSkipper implements KnownArchives {
  private final IOSupplier<Ledger> reader;
  private final List<LoadedArchive> opened = new ArrayList<>();
  private @Nullable Ledger ledger;
  private int skipped;

  /** Creates a skipper that reads the {@link Ledger} only if the input has an archive. */
  public ArchiveSkipper(IOSupplier<Ledger> reader) {
    this.reader = reader;
  }

  @Override
  public boolean has(PathInfo archive, String choice) throws IOException {
    ledger = ledger != null ? ledger : reader.get();
    LoadedArchive now =
        new LoadedArchive(archive.path().identity(), archive.size(), archive.version(), choice, 0);
    LoadedArchive then = ledger.archive(now.place()).orElse(null);
    if (then != null && then.withMembers(0).equals(now)) {
      skipped += then.members();
      return true;
    }
    opened.add(now);
    return false;
  }

  /** Returns the total number of members in the skipped archives. */
  int skipped() {
    return skipped;
  }

  /**
   * Returns the archives that will be completely loaded once {@code inputFiles} are loaded. An
   * archive that was not skipped counts as complete if any of its members is in {@code inputFiles}.
   * So the caller must pass either all of an archive's selected members, or none.
   */
  List<LoadedArchive> completedBy(List<InputFile> inputFiles) {
    Map<String, Integer> members = new HashMap<>();
    inputFiles.forEach(inputFile -> members.merge(inputFile.place().file().uri(), 1, Integer::sum));
    return opened.stream()
        .map(archive -> archive.withMembers(members.getOrDefault(archive.place(), 0)))
        .filter(archive -> archive.members() > 0)
        .toList();
  }
}
