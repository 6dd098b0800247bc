package dev.joist.iceberg.internal.status;

import static java.util.Objects.requireNonNullElse;

import dev.joist.iceberg.TableStatus;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.inference.Result;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.SnapshotUpdate;
import org.jspecify.annotations.Nullable;

/**
 * What a load writes into its snapshot's summary, so that a table's status can list the last loads.
 */
public final class LoadCounts {
  private static final String FILES = "joist.files";
  private static final String ROWS = "joist.rows";
  private static final String REJECTED = "joist.rejected";

  private LoadCounts() {}

  public static void write(int files, Result verdict, SnapshotUpdate<?> snapshot) {
    snapshot.set(FILES, Integer.toString(files));
    snapshot.set(ROWS, Long.toString(verdict.rows().map(Result.Rows::kept).orElse(0L)));
    snapshot.set(REJECTED, Long.toString(verdict.rejects()));
  }

  /**
   * Returns the load that made a snapshot. Returns empty for a snapshot that took in no file, such
   * as a compaction's or a rebuild's.
   */
  static Optional<TableStatus.Load> read(Snapshot snapshot) {
    Map<String, String> summary = requireNonNullElse(snapshot.summary(), Map.of());
    // A load from before 0.5.0 left only Iceberg's own count.
    String rows = summary.getOrDefault(ROWS, summary.get(SnapshotSummary.ADDED_RECORDS_PROP));
    return !summary.containsKey(Ledger.LOAD_ID) || rows == null || "0".equals(summary.get(FILES))
        ? Optional.empty()
        : Optional.of(
            new TableStatus.Load(
                Instant.ofEpochMilli(snapshot.timestampMillis()),
                snapshot.snapshotId(),
                number(summary.get(FILES)),
                Long.parseLong(rows),
                number(summary.get(REJECTED))));
  }

  private static OptionalLong number(@Nullable String text) {
    return text == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text));
  }
}
