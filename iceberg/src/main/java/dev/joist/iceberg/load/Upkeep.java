package dev.joist.iceberg.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.catalog.Connection;
import dev.joist.iceberg.catalog.StorageIO;
import dev.joist.iceberg.ledger.Ledger;
import dev.joist.iceberg.schema.Remembered;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * What follows a commit. None of it changes a row, and what a killed run leaves undone the next one
 * does.
 */
final class Upkeep {
  /** The age at which Iceberg, too, takes a file for an orphan. */
  private static final Duration LONGEST_LOAD = Duration.ofDays(3);

  private Upkeep() {}

  /** Does all of it, given the table as it was before the load. */
  static void after(View before, @Nullable StoragePath rejects) throws IOException {
    View now = View.of(before.connection(), Set.of(), null);
    StorageIO io = now.connection().io();
    before.ledger().files().stream()
        .filter(file -> !now.ledger().files().contains(file))
        .forEach(io::deleteFile);
    if (now.operations() != null && now.metadata() != null) {
      removeLeftovers(io.path(Ledger.directory(now.metadata().location())), now.ledger());
      expire(new BaseTable(now.operations(), now.connection().name()));
    }
    catchUp(now, rejects);
  }

  /** Does what others wait for. */
  static void catchUp(View view, @Nullable StoragePath rejects) throws IOException {
    if (view.metadata() == null || view.operations() == null) {
      return;
    }
    if (rejects != null) {
      Rejects.publish(view.metadata(), view.ledger(), view.connection().io(), rejects);
    }
    if (view.connection().wantsVersionHint()) {
      writeHint(view.connection(), view.operations().current());
    }
  }

  /** Engines spare this directory, so what killed loads left in it goes here. */
  private static void removeLeftovers(StoragePath directory, Ledger ledger) throws IOException {
    Instant old = Instant.now().minus(LONGEST_LOAD);
    for (StoragePath.Entry entry : directory.list()) {
      String name = entry.path().fileName();
      boolean unused =
          name.endsWith(".gz")
              ? ledger.files().stream().noneMatch(file -> file.endsWith("/" + name))
              : Rejects.loadOf(name).filter(load -> ledger.commit(load).isEmpty()).isPresent();
      if (unused && entry.modified().isBefore(old)) {
        entry.path().delete();
      }
    }
  }

  /** It waits until there are half as many again, so that most loads have nothing to do here. */
  private static void expire(Table table) {
    int kept = PropertyUtil.propertyAsInt(table.properties(), Remembered.SNAPSHOTS_KEPT, 0);
    List<Long> history = SnapshotUtil.currentAncestorIds(table);
    if (kept > 0
        && history.size() > kept + kept / 2
        && PropertyUtil.propertyAsBoolean(table.properties(), TableProperties.GC_ENABLED, true)) {
      table
          .expireSnapshots()
          .retainLast(kept)
          .expireOlderThan(table.snapshot(history.get(kept - 1)).timestampMillis())
          .commit();
    }
  }

  /**
   * A slower loader could put an older hint over a newer one, so each looks again after writing.
   */
  private static void writeHint(Connection connection, TableMetadata metadata) throws IOException {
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
    hint.replaceWith(new ByteArrayInputStream(stem));
    Optional<TableOperations> latest = connection.find();
    if (latest.isPresent()) {
      writeHint(connection, latest.get().current());
    }
  }
}
