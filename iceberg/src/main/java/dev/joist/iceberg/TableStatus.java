package dev.joist.iceberg;

import dev.joist.inference.FieldPath;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What a table holds, how it is loaded, and which files it has yet to load.
 *
 * @param table the table's name, with its namespace
 * @param snapshot the id of the current snapshot; empty if there is none
 * @param rows how many rows a reader sees, with deletes applied
 * @param bytes the size of the current data files and delete files
 * @param columns every field, parents before their children
 * @param settings the options that the table remembers, each by its name on the command line, such
 *     as {@code primary-key}. A value is a string, a list of strings or true.
 * @param loads the last ten loads whose snapshots have not expired, the newest first
 * @param waiting the input's files that are not loaded, the oldest first
 */
public record TableStatus(
    String table,
    OptionalLong snapshot,
    long rows,
    long dataFiles,
    long deleteFiles,
    long bytes,
    List<Column> columns,
    Map<String, Object> settings,
    List<Load> loads,
    List<WaitingFile> waiting) {

  /** A field, with the name of its type, such as {@code int64} or {@code struct}. */
  public record Column(FieldPath path, String type) {}

  /**
   * One load.
   *
   * @param files how many files it loaded; empty if it ran before Joist 0.5.0
   * @param rows how many rows it wrote
   * @param rejected how many records it set aside; empty if it ran before Joist 0.5.0
   */
  public record Load(
      Instant time, long snapshot, OptionalLong files, long rows, OptionalLong rejected) {}

  /**
   * A file that is new, was left out, or has changed since it was loaded.
   *
   * @param bytes its size, or what it has grown by since it was loaded
   * @param modified when it was last written
   */
  public record WaitingFile(String file, long bytes, Instant modified) {}

  /** Makes immutable copies of the collections. */
  public TableStatus {
    columns = List.copyOf(columns);
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    loads = List.copyOf(loads);
    waiting = List.copyOf(waiting);
  }

  /**
   * Returns the files that were last written more than {@code mostWait} ago and are still not
   * loaded. An empty file is never among them, since its writer may not have started.
   */
  public List<WaitingFile> overdue(Duration mostWait) {
    Instant due = Instant.now().minus(mostWait);
    return waiting.stream().filter(file -> file.bytes > 0 && file.modified.isBefore(due)).toList();
  }
}
