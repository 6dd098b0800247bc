package dev.joist.iceberg.internal.load;

import dev.joist.iceberg.internal.catalog.Locations;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.PartitionStatisticsFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;

/**
 * Finds the files that only expired snapshots needed.
 *
 * <p>Iceberg's own clean-up is not used, for two reasons. It deletes a Puffin file once one of its
 * deletion vectors is replaced, although another vector in that file may still be live. It also
 * deletes files outside the table's directories.
 */
final class ExpiredFiles {
  private final FileIO io;

  /**
   * The files to delete. The files of expired snapshots are added first, and then every file that a
   * retained snapshot needs is removed. The map's key is the location without its scheme, and the
   * value is the full location.
   */
  private final Map<String, String> unneeded = new HashMap<>();

  private ExpiredFiles(FileIO io) {
    this.io = io;
  }

  /**
   * Returns the files that the {@code earlier} version of a table refers to, and that none of the
   * {@code current} tables refers to.
   *
   * @throws NotFoundException if a current snapshot cannot be read, so that the files it needs are
   *     unknown
   */
  static Collection<String> onlyIn(TableMetadata earlier, List<TableMetadata> current, FileIO io)
      throws IOException {
    ExpiredFiles expiry = new ExpiredFiles(io);
    Set<Long> retained =
        current.stream()
            .flatMap(table -> table.snapshots().stream())
            .map(Snapshot::snapshotId)
            .collect(Collectors.toSet());
    Set<String> liveManifests = new HashSet<>();
    for (TableMetadata table : current) {
      table
          .snapshots()
          .forEach(
              snapshot ->
                  snapshot
                      .allManifests(io)
                      .forEach(manifest -> liveManifests.add(manifest.path())));
    }
    Set<String> seen = new HashSet<>(liveManifests);
    for (Snapshot snapshot : earlier.snapshots()) {
      try {
        if (!retained.contains(snapshot.snapshotId())) {
          expiry.forEachFile(snapshot, earlier, seen, expiry::add);
        }
      } catch (NotFoundException deletedByAnEarlierExpiry) {
        // This snapshot's files are already deleted, so skip it. That happens when a catalog is
        // restored from a backup, and lists snapshots that had been expired before.
      }
    }
    statisticsOf(earlier).forEach(expiry::add);
    seen.clear();
    for (TableMetadata table : current) {
      statisticsOf(table).forEach(expiry::keep);
      for (Snapshot snapshot : table.snapshots()) {
        expiry.forEachFile(snapshot, table, seen, expiry::keep);
      }
    }
    return expiry.unneeded.values();
  }

  /**
   * Passes the locations of a snapshot's files to a consumer: the manifest list, each manifest that
   * is not yet in {@code seen}, and the live files in those manifests.
   */
  private void forEachFile(
      Snapshot snapshot, TableMetadata table, Set<String> seen, Consumer<String> taker)
      throws IOException {
    if (snapshot.manifestListLocation() != null) {
      taker.accept(snapshot.manifestListLocation());
    }
    for (ManifestFile manifest : snapshot.allManifests(io)) {
      if (seen.add(manifest.path())) {
        taker.accept(manifest.path());
        try (CloseableIterable<String> files =
            ManifestFiles.readPaths(manifest, io, table.specsById())) {
          files.forEach(taker);
        }
      }
    }
  }

  private void add(String location) {
    unneeded.put(Locations.normalized(location), location);
  }

  private void keep(String location) {
    unneeded.remove(Locations.normalized(location));
  }

  private static Stream<String> statisticsOf(TableMetadata table) {
    return Stream.concat(
        table.statisticsFiles().stream().map(StatisticsFile::path),
        table.partitionStatisticsFiles().stream().map(PartitionStatisticsFile::path));
  }
}
