package dev.joist.iceberg.internal.ledger.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.RollingWriter;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.files.DataOutputs;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.iceberg.DataFile;

/**
 * Writes ledger rows into files that are each sorted by lookup. Rows that do not fit in memory
 * together make several files, which the ledger's next compaction merges.
 */
final class SortedRuns implements LedgerRows.Taker {
  private static final long RUN_BYTES = 48 << 20;

  /** About how many bytes of memory a row takes beside its texts. */
  private static final int ROW_OVERHEAD = 128;

  private static final int ROWS_PER_BATCH = 1_024;

  private final DataOutputs outputs;
  private final Encoders encoders;
  private final List<SortableRow> run = new ArrayList<>();
  private long bytes;

  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared with equals.
  private record SortableRow(byte[] lookup, long commit, String attempt, String details) {}

  SortedRuns(DataOutputs outputs, FileOptions options) {
    this.outputs = outputs;
    encoders = new Encoders(new Workers(1), options);
  }

  @Override
  public void take(LedgerRow row) throws IOException {
    run.add(
        new SortableRow(row.lookup().getBytes(UTF_8), row.commit(), row.attempt(), row.details()));
    bytes += ROW_OVERHEAD + row.lookup().length() + row.details().length();
    if (bytes >= RUN_BYTES) {
      writeRun();
    }
  }

  List<DataFile> finish() throws IOException {
    if (!run.isEmpty()) {
      writeRun();
    }
    return outputs.finished();
  }

  private void writeRun() throws IOException {
    run.sort(
        Comparator.comparing(SortableRow::lookup, Arrays::compareUnsigned)
            .thenComparingLong(SortableRow::commit));
    try (RollingWriter writer = new RollingWriter(outputs, "", LedgerTable.COLUMNS, encoders)) {
      for (int first = 0; first < run.size(); first += ROWS_PER_BATCH) {
        writer.add(
            Rows.of(
                batchOf(run.subList(first, Math.min(run.size(), first + ROWS_PER_BATCH))),
                () -> {}));
      }
      writer.end().finish();
    }
    run.clear();
    bytes = 0;
  }

  private static Batch batchOf(List<SortableRow> entries) {
    List<Node> columns = LedgerTable.COLUMNS.children();
    Batch batch = new Batch(LedgerTable.COLUMNS);
    for (SortableRow entry : entries) {
      batch.addRows(1);
      Physical.BYTE_ARRAY.writeBytes(entry.lookup, batch.addValue(columns.get(0)));
      batch.addValue(columns.get(1)).writeWord(entry.commit);
      Physical.BYTE_ARRAY.writeBytes(entry.attempt.getBytes(UTF_8), batch.addValue(columns.get(2)));
      Physical.BYTE_ARRAY.writeBytes(entry.details.getBytes(UTF_8), batch.addValue(columns.get(3)));
    }
    return batch;
  }
}
