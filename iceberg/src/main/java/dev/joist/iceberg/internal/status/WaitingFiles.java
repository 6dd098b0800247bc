package dev.joist.iceberg.internal.status;

import dev.joist.converter.pipeline.Engine;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.text.Option;
import dev.joist.iceberg.TableStatus;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.ArchiveSkipper;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.Place;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.InputSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The files of an input, to be compared with a table's {@link Ledger} without reading them. So a
 * loaded file that was moved or touched counts as waiting, until the next load recognizes it.
 */
public final class WaitingFiles {
  /** No input. */
  public static final WaitingFiles NONE =
      new WaitingFiles(Sources.of(List.of(), Syntax.STRICT), List.of(), List.of());

  private final Sources found;
  private final List<InputFile> files;
  private final List<Archive> archives;

  /** An archive, with the globs that choose its members. */
  private record Archive(PathInfo file, String choice) {}

  private WaitingFiles(Sources found, List<InputFile> files, List<Archive> archives) {
    this.found = found;
    this.files = files;
    this.archives = archives;
  }

  /** Lists an input as a load does, but opens no archive. */
  public static WaitingFiles in(Input input, Engine engine) throws IOException {
    List<Archive> archives = new ArrayList<>();
    Sources found =
        InputSettings.of(input)
            .selection()
            .findIn(
                engine.storageOf(input),
                Selection.Expected.ANY,
                (file, choice) -> archives.add(new Archive(file, choice)));
    List<InputFile> files = InputFile.allOf(found.all());
    for (InputFile file : files) {
      if (file.isStream()) {
        throw new JoistException(
            Option.STATUS + " takes files, and " + file.source().name() + " is a stream");
      }
    }
    return new WaitingFiles(found, files, archives);
  }

  public Set<Place> places() {
    return files.stream().map(InputFile::place).collect(Collectors.toSet());
  }

  /**
   * Returns the files that a table lacks, the oldest first. The table must have been read with
   * these {@link #places}.
   */
  List<TableStatus.WaitingFile> notIn(TableState table) throws IOException {
    List<String> unread =
        found.unread().isEmpty() ? List.of() : table.ledger().unreadDirectories(found);
    if (!unread.isEmpty()) {
      throw new JoistException(unread.get(0));
    }
    List<TableStatus.WaitingFile> waiting = new ArrayList<>();
    for (InputFile file : files) {
      if (!table.ledger().has(file)) {
        PathInfo entry = file.source().file().orElseThrow();
        long grown = entry.size() - table.ledger().loadedSizeOf(file);
        waiting.add(
            new TableStatus.WaitingFile(
                file.source().name(), grown > 0 ? grown : entry.size(), entry.modified()));
      }
    }
    ArchiveSkipper loaded = new ArchiveSkipper(table::ledger);
    for (Archive archive : archives) {
      if (!loaded.has(archive.file, archive.choice)) {
        waiting.add(
            new TableStatus.WaitingFile(
                archive.file.path().toString(), archive.file.size(), archive.file.modified()));
      }
    }
    waiting.sort(Comparator.comparing(TableStatus.WaitingFile::modified));
    return waiting;
  }
}
