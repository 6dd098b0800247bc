package dev.joist.iceberg.internal.compact;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.pipeline.RollingWriter;
import dev.joist.converter.reader.BatchReader;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.files.DataFileFactory;
import dev.joist.iceberg.internal.files.DataOutputs;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.read.DataFileReader;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;

/** Copies the live rows of data files into new files, with all of the table's columns. */
final class FileMerger {
  private static final int ROW_ID = MetadataColumns.ROW_ID.fieldId();
  private static final int LAST_UPDATED = MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId();

  /**
   * About how many bytes of a file are decoded at once. Workers decode that much of the next few
   * files, which is all of a small one.
   */
  private static final long BYTES_AT_ONCE = 4 << 20;

  private final Table table;
  private final CompactionOptions options;
  private final NewFiles files;
  private final DeletedRows deletes;
  private final boolean hasRowLineage;
  private final DataFileReader columns;
  private final Node.Fields fields;

  /** Empty batches, which the writer hands back once it has taken their rows. */
  private final Queue<Batch> spares = new ConcurrentLinkedQueue<>();

  /** Consecutive rows of a file. */
  private record Decoded(LiveRows.OpenFile file, List<Batch> batches, boolean isLast) {}

  FileMerger(Table table, CompactionOptions options, NewFiles files, DeletedRows deletes) {
    this.table = table;
    this.options = options;
    this.files = files;
    this.deletes = deletes;
    hasRowLineage = TableUtil.supportsRowLineage(table);
    Schema schema =
        hasRowLineage ? MetadataColumns.schemaWithRowLineage(table.schema()) : table.schema();
    columns = new DataFileReader(table, schema, Set.of(), files.io());
    fields = Node.Fields.of(columns.columns());
    if (columns.columns().withDescendants().stream()
        .anyMatch(node -> !node.form().isLeaf() && node.children().isEmpty())) {
      throw new JoistException("the table has a struct without fields, which Parquet cannot store");
    }
  }

  /**
   * Merges some files of one partition. Several threads may call this, each with its own workers.
   */
  MergedFiles merge(List<FileScanTask> group, Workers workers, Encoders encoders)
      throws IOException {
    FileScanTask first = group.get(0);
    DataOutputs outputs =
        new DataOutputs(
            files,
            new DataFileFactory(first.spec(), MetricsConfig.forTable(table), fields),
            name -> first.file().partition());
    LiveRows rows =
        new LiveRows(group, columns, deletes, options.files().rowGroupBytes() / 2, workers);
    List<MergedFiles.Source> sources = new ArrayList<>();
    List<BatchReader> sorted = new ArrayList<>();
    TaskQueue<Decoded> decoding = new TaskQueue<>(workers);
    try (RollingWriter writer = new RollingWriter(outputs, "merged", columns.columns(), encoders)) {
      for (LiveRows.OpenFile next = rows.next(); next != null; next = rows.next()) {
        LiveRows.OpenFile file = next;
        sources.add(new MergedFiles.Source(file.task(), file.deleted()));
        if (options.sortedBy().isPresent()) {
          sorted.add(file.rows());
        } else {
          decoding.add(() -> decodeMore(file));
          decoding.keepShort(start -> copy(start, writer));
        }
      }
      decoding.drain(start -> copy(start, writer));
      if (options.sortedBy().isPresent()) {
        SortedMerge.copy(sorted, options.sortedBy().get(), writer);
      }
      writer.end().finish();
    }
    checkRowCount(sources, outputs.finished());
    return new MergedFiles(sources, outputs.finished(), options.sortedBy().isEmpty());
  }

  private void copy(Decoded start, RollingWriter writer) throws IOException {
    for (Decoded part = start; ; part = decodeMore(part.file)) {
      for (Batch batch : part.batches) {
        writer.add(Rows.of(batch, () -> spares.add(batch)));
      }
      if (part.isLast) {
        return;
      }
    }
  }

  private Decoded decodeMore(LiveRows.OpenFile file) throws IOException {
    List<Batch> batches = new ArrayList<>();
    for (long bytes = 0; bytes < BYTES_AT_ONCE; ) {
      Batch batch =
          Optional.ofNullable(spares.poll()).orElseGet(() -> new Batch(columns.columns()));
      if (!file.rows().next(batch)) {
        spares.add(batch);
        return new Decoded(file, batches, /* isLast= */ true);
      }
      if (hasRowLineage) {
        inheritRowLineage(file, batch);
      }
      batches.add(batch);
      bytes += batch.size() + batch.rows();
    }
    return new Decoded(file, batches, /* isLast= */ false);
  }

  /**
   * Stores each row's id and the sequence number of its last update. A row that has never been
   * moved <a href="https://iceberg.apache.org/spec/#row-lineage">inherits them</a> from its file
   * and position, which it is about to lose. A file from before the table's upgrade to version 3
   * may have no ids yet.
   */
  private void inheritRowLineage(LiveRows.OpenFile file, Batch batch) {
    Long firstRowId = file.task().file().firstRowId();
    if (firstRowId != null) {
      BitSet deleted = file.deleted();
      int[] positions =
          IntStream.iterate(
                  deleted.nextClearBit(Math.toIntExact(file.rows().firstPosition())),
                  position -> deleted.nextClearBit(position + 1))
              .limit(batch.rows())
              .toArray();
      long sequenceNumber = file.task().file().dataSequenceNumber();
      batch.fillNulls(columns.column(ROW_ID), row -> firstRowId + positions[row]);
      batch.fillNulls(columns.column(LAST_UPDATED), row -> sequenceNumber);
    }
  }

  private static void checkRowCount(List<MergedFiles.Source> sources, List<DataFile> written) {
    long live =
        sources.stream()
            .mapToLong(
                source -> source.task().file().recordCount() - source.deleted().cardinality())
            .sum();
    if (live != written.stream().mapToLong(DataFile::recordCount).sum()) {
      throw new IllegalStateException(
          "the merged files do not have the " + live + " rows of their sources");
    }
  }
}
