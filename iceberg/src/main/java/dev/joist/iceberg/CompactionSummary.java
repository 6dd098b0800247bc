package dev.joist.iceberg;

import java.util.List;
import java.util.OptionalLong;

/**
 * What {@link IcebergTable#compact} did.
 *
 * @param table the table's name, with its namespace
 * @param snapshot the id of the snapshot with the merged files; empty if the table was compact
 *     already
 * @param filesReplaced how many data and delete files that snapshot took out of the table
 * @param filesWritten how many files it has in their place
 * @param bytesWritten the size of those files
 * @param filesDeleted how many files of any kind were deleted from the storage, because only
 *     expired snapshots needed them or nothing referred to them
 * @param notes what the user should know, such as why nothing was deleted
 */
public record CompactionSummary(
    String table,
    OptionalLong snapshot,
    int filesReplaced,
    int filesWritten,
    long bytesWritten,
    int snapshotsExpired,
    int filesDeleted,
    List<String> notes) {
  /** Makes an immutable copy of {@code notes}. */
  public CompactionSummary {
    notes = List.copyOf(notes);
  }
}
