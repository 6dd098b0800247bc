package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.BlockOutputStream;
import dev.joist.core.storage.FileSystemPath;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.Locations;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.ledger.LedgerCommit;
import dev.joist.iceberg.internal.maintenance.OrphanFiles;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * The records that a load sets aside because they fail validation. They are stored in a hidden
 * pending file until the load is committed, so that a kill at any moment neither loses nor
 * duplicates them. After the commit, the file moves to the rejects directory that the user named.
 *
 * <p>The pending file normally lies in the table's {@code _joist} directory. The exception is a
 * load with a recipe (steps that reshape each record). A recipe may drop sensitive fields, but
 * rejected records still contain them, so the table's readers must not see the file. It then lies
 * in the rejects directory, and only its owner can read it. It also lies there if Joist could not
 * delete it from the table's directory.
 */
final class PendingRejects implements Closeable {
  /**
   * The name of a pending file: {@code .TABLE_LOAD.rejects}, with the table's UUID and the load's
   * id. Files written by Joist 0.2.0 have only the load's id.
   */
  private static final Pattern WAITING =
      Pattern.compile("(?:\\.([-0-9a-f]+)_)?([-0-9a-f]+)\\.rejects");

  private final @Nullable StoragePath directory;
  private final boolean isPrivate;
  private @Nullable ScratchFile lines;

  PendingRejects(@Nullable StoragePath directory, boolean isPrivate) {
    this.directory = directory;
    this.isPrivate = isPrivate;
  }

  /**
   * Moves the pending file of every committed load into the rejects directory, under its final
   * name. Deletes the old pending files of this table's loads that were never committed.
   *
   * @param directory the rejects directory; null if this load has none, so that no file is moved
   */
  static void settle(TableState state, @Nullable StoragePath directory) throws IOException {
    TableMetadata table = state.metadata();
    if (table == null) {
      return;
    }
    StoragePath inTable = state.connection().io().path(Locations.joistDirectory(table.location()));
    for (StoragePath place :
        Stream.of(inTable.isManaged() ? null : inTable, directory)
            .filter(Objects::nonNull)
            .toList()) {
      for (PathInfo file : waitingIn(place)) {
        MatchResult name =
            WAITING.matcher(file.path().fileName()).results().findFirst().orElseThrow();
        Optional<LedgerCommit> commit = state.ledger().commit(name.group(2));
        if (commit.isPresent() && directory != null) {
          move(
              file.path(),
              directory.resolve(nameOf(commit.get().sequence(), commit.get().snapshot())),
              /* isPrivate= */ place == directory);
        } else if (commit.isEmpty()
            && table.uuid().equals(name.group(1))
            && isAbandoned(file, table)) {
          file.path().delete();
        }
      }
    }
  }

  private static boolean isAbandoned(PathInfo file, TableMetadata table) {
    return table.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT)
        && file.modified().isBefore(Instant.now().minus(OrphanFiles.LEAST_AGE));
  }

  /** Returns the pending files in a directory, or none if the directory does not exist. */
  private static List<PathInfo> waitingIn(StoragePath directory) throws IOException {
    List<PathInfo> waiting = new ArrayList<>();
    try {
      // The directory may hold the rejects of many earlier loads. For speed, list only the file
      // names where the storage allows it, and stat only the pending files.
      List<String> names =
          directory instanceof FileSystemPath own
              ? own.names()
              : directory.list().stream().map(entry -> entry.path().fileName()).toList();
      for (String name : names.stream().filter(WAITING.asMatchPredicate()).toList()) {
        directory.resolve(name).stat().ifPresent(waiting::add);
      }
    } catch (NoSuchFileException | FileNotFoundException nothingWaits) {
      return List.of();
    }
    return waiting;
  }

  static String nameOf(long sequence, long snapshot) {
    return String.format(Locale.ROOT, "%08d-%d.jsonl", sequence, snapshot);
  }

  /**
   * Returns a stream that collects rejected records in a temporary file. The file is created only
   * at the first write.
   */
  OutputStream stream() {
    return new BlockOutputStream() {

      @Override
      public void write(byte[] bytes, int at, int length) throws IOException {
        // Without a directory the load is of one part, and that of the whole input keeps the
        // records.
        if (length > 0 && directory != null) {
          lines = lines != null ? lines : ScratchFile.temporary();
          lines.write(bytes, at, length);
        }
      }
    };
  }

  /**
   * Copies the rejected records, if there are any, to the pending file of a load. Call this before
   * the commit.
   */
  void store(Table table, String load, NewFiles files) throws IOException {
    if (lines == null) {
      return;
    }
    StoragePath inTable = files.io().path(Locations.joistDirectory(table.location()));
    StoragePath place = isPrivate || inTable.isManaged() ? requireNonNull(directory) : inTable;
    if (place != inTable && place instanceof FileSystemPath own && own.stat().isEmpty()) {
      createPrivately(own);
    }
    StoragePath waiting = place.resolve("." + table.uuid() + "_" + load + ".rejects");
    files.adopt(waiting);
    try (OutputFile file = waiting.newFile()) {
      if (isPrivate) {
        waiting.restrictToOwner();
      }
      lines.copyTo(file.stream(), 0, lines.size());
      file.finish();
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(lines);
  }

  private static void createPrivately(FileSystemPath directory) throws IOException {
    try {
      directory.parent().createDirectories();
      directory.createPrivateDirectory();
    } catch (FileAlreadyExistsException anotherLoaderWasFirst) {
      // Another loader has just created the directory.
    }
  }

  private static void move(StoragePath from, StoragePath to, boolean isPrivate) throws IOException {
    try (InputStream in = from.open(0)) {
      to.replaceWith(in, isPrivate);
    } catch (NoSuchFileException | FileNotFoundException anotherLoaderWasFirst) {
      return;
    }
    from.delete();
  }
}
