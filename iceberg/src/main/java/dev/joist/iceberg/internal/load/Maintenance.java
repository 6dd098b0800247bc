package dev.joist.iceberg.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.LedgerFiles;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * The work after a commit: expiring snapshots, deleting unneeded files, moving the records that
 * failed validation to the user's rejects directory, and updating {@code version-hint.text}.
 * Maintenance never changes a row. If the process is killed partway, a later load finishes the
 * work.
 */
final class Maintenance {
  /**
   * How long to keep a file of rejected records whose load was never committed. Iceberg uses the
   * same age for orphan files.
   */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(3);

  private Maintenance() {}

  /** Runs all maintenance after a load. {@code before} is the table as it was before that load. */
  static void after(TableState before, @Nullable StoragePath rejects) throws IOException {
    IOSupplier<TableState> reader = () -> new TableState(before.connection(), Set.of(), null);
    TableState now = Committer.readWithLedger(reader);
    TableState latest = now;
    TableMetadata loaded = now.metadata();
    try {
      if (loaded != null && OwnedFileDeleter.mayDeleteFrom(loaded)) {
        Optional<TableMetadata> beforeExpiry =
            SnapshotExpiry.of(now).isEmpty()
                ? Optional.empty()
                : Committer.commit(reader, SnapshotExpiry::of);
        latest = beforeExpiry.isEmpty() ? now : Committer.readWithLedger(reader);
        TableMetadata table = latest.metadata();
        if (table == null || !table.uuid().equals(loaded.uuid())) {
          return;
        }
        OwnedFileDeleter own = new OwnedFileDeleter(table, now.connection());
        List<TableMetadata> liveTables =
            Stream.concat(Stream.of(table), own.neighbours().stream()).toList();
        own.delete(droppedMetadata(before.metadata(), table, liveTables));
        own.delete(obsoleteLedgerFiles(now, table, liveTables));
        removeAbandonedRejects(now, table, rejects);
        if (beforeExpiry.isPresent()) {
          own.delete(ExpiredFiles.onlyIn(beforeExpiry.get(), liveTables, now.connection().io()));
        }
      }
    } finally {
      catchUp(latest, rejects);
    }
  }

  /**
   * Moves the rejected records of committed loads to the rejects directory, and updates {@code
   * version-hint.text}.
   */
  static void catchUp(TableState state, @Nullable StoragePath rejects) throws IOException {
    if (state.metadata() == null) {
      return;
    }
    if (rejects != null) {
      PendingRejects.publish(state.metadata(), state.ledger(), state.connection().io(), rejects);
    }
    if (state.connection().wantsVersionHint()) {
      writeHint(state.connection(), state.metadata());
    }
  }

  /**
   * Returns the metadata files that have left the table's metadata log. Returns none unless {@code
   * write.metadata.delete-after-commit.enabled} is set.
   */
  private static Set<String> droppedMetadata(
      @Nullable TableMetadata before, TableMetadata table, List<TableMetadata> liveTables) {
    Set<String> dropped = new HashSet<>();
    if (before != null
        && table.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)) {
      metadataFilesOf(before).forEach(dropped::add);
      liveTables.stream().flatMap(Maintenance::metadataFilesOf).forEach(dropped::remove);
    }
    return dropped;
  }

  private static Stream<String> metadataFilesOf(TableMetadata table) {
    return Stream.concat(
        Stream.of(table.metadataFileLocation()),
        table.previousFiles().stream().map(TableMetadata.MetadataLogEntry::file));
  }

  /**
   * Returns the ledger files that no table needs any more, including those left behind by killed
   * loads. The ledger is the table's record of which input files it has loaded. Joist must delete
   * these files itself, because other engines skip the ledger's directory when they remove orphan
   * files.
   */
  private static List<String> obsoleteLedgerFiles(
      TableState state, TableMetadata table, List<TableMetadata> liveTables) throws IOException {
    LedgerFiles files = state.ledger().files(table);
    Set<String> named =
        liveTables.stream()
            .flatMap(each -> LedgerFiles.namedBy(each).stream())
            .collect(Collectors.toSet());
    String directory = LedgerFiles.directory(table.location());
    return named.isEmpty()
        ? List.of()
        : state.connection().io().path(directory).list().stream()
            .map(entry -> entry.path().fileName())
            .filter(name -> files.isObsolete(name) && !named.contains(name))
            .map(name -> directory + "/" + name)
            .toList();
  }

  private static void removeAbandonedRejects(
      TableState state, TableMetadata table, @Nullable StoragePath rejects) throws IOException {
    Instant old = Instant.now().minus(ABANDONED_AFTER);
    StoragePath besideLedger =
        state.connection().io().path(LedgerFiles.directory(table.location()));
    for (StoragePath directory :
        rejects == null ? List.of(besideLedger) : List.of(besideLedger, rejects)) {
      for (PathInfo file : PendingRejects.waitingIn(directory)) {
        if (PendingRejects.isUncommitted(file, table, state.ledger())
            && file.modified().isBefore(old)) {
          file.path().delete();
        }
      }
    }
  }

  /**
   * Points {@code version-hint.text} at the current metadata file. A slow loader could overwrite a
   * newer hint with an older one, so each loader reads the table again after writing and repeats if
   * needed.
   */
  private static void writeHint(CatalogConnection connection, TableMetadata metadata)
      throws IOException {
    StoragePath file = connection.io().path(metadata.metadataFileLocation());
    StoragePath hint = file.parent().resolve("version-hint.text");
    byte[] stem = file.fileName().replaceFirst("\\.metadata\\.json$", "").getBytes(UTF_8);
    if (hint.stat().isPresent()) {
      try (InputStream in = hint.open(0)) {
        if (Arrays.equals(in.readAllBytes(), stem)) {
          return;
        }
      }
    }
    // Several tables may share a directory, but the directory has only one hint file. Only the
    // table that the directory is named after writes the hint, since a reader who opens the
    // directory expects that table.
    if (!connection.isAtHome(metadata) && !connection.neighboursOf(metadata).isEmpty()) {
      return;
    }
    hint.replaceWith(new ByteArrayInputStream(stem), /* isPrivate= */ false);
    Optional<TableOperations> latest = connection.find();
    if (latest.isPresent()) {
      writeHint(connection, latest.get().current());
    }
  }
}
