package dev.joist.iceberg.internal.maintenance;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;

/** Walks from a table's metadata to the files that it needs, and reads each manifest only once. */
final class ReachableFiles {
  private final FileIO io;
  private final Consumer<String> taker;
  private final Set<String> seenManifests = new HashSet<>();

  /** Creates a walk that passes the location of each file to {@code taker}. */
  ReachableFiles(FileIO io, Consumer<String> taker) {
    this.io = io;
    this.taker = taker;
  }

  /** Returns a table's current metadata file, and those in its metadata log. */
  static Stream<String> metadataFilesOf(TableMetadata table) {
    return Stream.concat(
        Stream.of(table.metadataFileLocation()),
        table.previousFiles().stream().map(TableMetadata.MetadataLogEntry::file));
  }

  /** Leaves the manifests of a table's snapshots, and the files in them, out of this walk. */
  void skipManifestsOf(TableMetadata table) {
    for (Snapshot snapshot : table.snapshots()) {
      snapshot.allManifests(io).forEach(manifest -> seenManifests.add(manifest.path()));
    }
  }

  /**
   * Visits the files of all snapshots, and the statistics files.
   *
   * @throws NotFoundException if a snapshot cannot be read, so that the files it needs are unknown
   */
  void visit(TableMetadata table) throws IOException {
    visitStatistics(table);
    for (Snapshot snapshot : table.snapshots()) {
      visit(snapshot, table);
    }
  }

  /**
   * Like {@link #visit(TableMetadata)}, but only for the chosen snapshots, and passes over those
   * whose files are already deleted. A catalog that was restored from a backup can list such
   * snapshots.
   */
  void visitWhatRemains(TableMetadata table, Predicate<Snapshot> isChosen) throws IOException {
    visitStatistics(table);
    for (Snapshot snapshot : table.snapshots().stream().filter(isChosen).toList()) {
      try {
        visit(snapshot, table);
      } catch (NotFoundException deletedByAnEarlierExpiry) {
        // No reader can use this snapshot any more.
      }
    }
  }

  private void visit(Snapshot snapshot, TableMetadata table) throws IOException {
    if (snapshot.manifestListLocation() != null) {
      taker.accept(snapshot.manifestListLocation());
    }
    for (ManifestFile manifest : snapshot.allManifests(io)) {
      if (seenManifests.add(manifest.path())) {
        taker.accept(manifest.path());
        try (CloseableIterable<String> files =
            ManifestFiles.readPaths(manifest, io, table.specsById())) {
          files.forEach(taker);
        }
      }
    }
  }

  private void visitStatistics(TableMetadata table) {
    table.statisticsFiles().forEach(file -> taker.accept(file.path()));
    table.partitionStatisticsFiles().forEach(file -> taker.accept(file.path()));
  }
}
