package dev.joist.iceberg.internal.maintenance;

import dev.joist.iceberg.internal.catalog.Locations;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;

/**
 * Finds the files that only expired snapshots needed.
 *
 * <p>Iceberg's own clean-up is not used, for two reasons. It deletes a Puffin file once one of its
 * deletion vectors is replaced, although another vector in that file may still be live. It also
 * deletes files outside the table's directories.
 */
final class ExpiredFiles {
  private ExpiredFiles() {}

  /**
   * Returns the files that the {@code earlier} version of a table refers to, and that none of the
   * {@code current} tables refers to.
   *
   * @throws NotFoundException if a current snapshot cannot be read, so that the files it needs are
   *     unknown
   */
  static Collection<String> onlyIn(TableMetadata earlier, List<TableMetadata> current, FileIO io)
      throws IOException {

    Set<Long> retained =
        current.stream()
            .flatMap(table -> table.snapshots().stream())
            .map(Snapshot::snapshotId)
            .collect(Collectors.toSet());
    // The key is the location without its scheme, which engines spell in several ways.
    Map<String, String> unneeded = new HashMap<>();
    ReachableFiles expired =
        new ReachableFiles(io, location -> unneeded.put(Locations.normalized(location), location));
    current.forEach(expired::skipManifestsOf);
    expired.visitWhatRemains(earlier, snapshot -> !retained.contains(snapshot.snapshotId()));
    ReachableFiles needed =
        new ReachableFiles(io, location -> unneeded.remove(Locations.normalized(location)));
    for (TableMetadata table : current) {
      needed.visit(table);
    }
    return unneeded.values();
  }
}
