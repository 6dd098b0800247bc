package dev.joist.iceberg.internal.upsert;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.OrderBytes;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.reader.StoredFile;
import dev.joist.core.storage.StorageException;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * Finds the rows of a table that have the same primary key as a record of the batch (the records
 * being loaded), and writes delete files for the rows that the batch replaces or deletes. Only the
 * key and {@code --order-by} columns are read, and only from files whose bounds can match. Rows are
 * numbered consecutively across those files.
 */
public final class StoredRows implements ExistingKeys {
  private final Table table;
  private final StorageIO io;
  private final Ledger ledger;
  private final LedgerUpdate ledgerUpdate;
  private final List<Types.NestedField> key;
  private final int orderId;
  private final boolean isOrdered;
  private final OrderBytes orders;

  /**
   * The data files that may hold a primary key of the batch. Rows are numbered consecutively across
   * files, and the map's key is the number of each file's first row.
   */
  private final NavigableMap<Long, Candidate> candidates = new TreeMap<>();

  private final ByteSink keyBytes = new ByteSink();
  private final ByteSink orderBytes = new ByteSink();
  private long rowsRead;
  private long displaced;

  private record Candidate(FileScanTask task, BitSet deletedBefore, BitSet deletedNow) {}

  /** The delete files that a commit adds and removes. */
  public record Changes(List<DeleteFile> added, List<DeleteFile> removed) {}

  /** Prepares to search a table, to which the batch's new columns must already have been added. */
  public StoredRows(
      Table table,
      Columns columns,
      Layout layout,
      Type.Struct schema,
      Ledger ledger,
      LedgerUpdate ledgerUpdate,
      StorageIO io) {
    this.table = table;
    this.io = io;
    this.ledger = ledger;
    this.ledgerUpdate = ledgerUpdate;
    key =
        layout.primaryKey().stream()
            .map(path -> table.schema().findField(columns.id(path).orElseThrow()))
            .toList();
    isOrdered = layout.orderBy() != null;
    orderId = Optional.ofNullable(layout.orderBy()).flatMap(columns::id).orElse(-1);
    orders = new OrderBytes(layout.orderBy(), schema);
  }

  @Override
  public void enter(BatchKeys batchKeys) throws IOException {
    List<FileScanTask> tasks = plan();
    KeyRanges ranges = new KeyRanges(key, tasks.stream().map(FileScanTask::file).toList());
    if (!tasks.isEmpty()) {
      batchKeys.forEachKey(ranges::mark);
    }
    for (FileScanTask task : tasks) {
      try {
        if (ranges.mayMatch(task.file())) {
          enter(task, batchKeys);
        }
      } catch (IOException e) {
        throw StorageException.cannot("read " + task.file().location() + " or its deletes", e);
      }
    }
    ledger.forEachDeletion(
        (deletedKey, order) -> {
          if (batchKeys.mayHave(filled(keyBytes, deletedKey))) {
            batchKeys.enterDeletion(keyBytes, filled(orderBytes, order));
          }
        });
  }

  @Override
  public void displace(long number) {
    Map.Entry<Long, Candidate> file = requireNonNull(candidates.floorEntry(number));
    file.getValue().deletedNow.set(Math.toIntExact(number - file.getKey()));
    displaced++;
  }

  @Override
  public void noteDeletion(byte[] deletedKey, byte[] order) throws IOException {
    // Record the deleted key in the table's load history (the ledger), so that a late record with
    // an older --order-by value cannot bring the row back. Without --order-by this is not needed,
    // since the record that is loaded last always wins.
    if (isOrdered) {
      ledgerUpdate.addDeletion(deletedKey, order);
    }
  }

  /** Returns how many stored rows the batch replaces or deletes. */
  public long displaced() {
    return displaced;
  }

  public Changes writeDeletes(NewFiles files, FileOptions options) throws IOException {
    Map<FileScanTask, BitSet> deleted = new LinkedHashMap<>();
    for (Candidate file : candidates.values()) {
      if (!file.deletedNow.isEmpty()) {
        file.deletedNow.or(file.deletedBefore);
        deleted.put(file.task, file.deletedNow);
      }
    }
    List<DeleteFile> removed =
        deleted.keySet().stream()
            .flatMap(task -> task.deletes().stream())
            .filter(ContentFileUtil::isFileScoped)
            .toList();
    if (TableUtil.formatVersion(table) > 2) {
      return new Changes(PositionDeletes.writeVectors(table, deleted, files), removed);
    }
    List<DeleteFile> added = new ArrayList<>();
    Encoders encoders = new Encoders(new Workers(1), options);
    for (Map.Entry<FileScanTask, BitSet> file : deleted.entrySet()) {
      added.add(PositionDeletes.writeParquet(file.getKey(), file.getValue(), files, encoders));
    }
    return new Changes(added, removed);
  }

  static StoredFile open(ContentFile<?> file, StorageIO io) throws IOException {
    if (file.format() != FileFormat.PARQUET) {
      throw refusal(file.format() + " files");
    }
    StoredFile stored = new StoredFile(io.path(file.location()), file.fileSizeInBytes());
    if (!stored.hasFieldIds()) {
      throw refusal("files without field ids");
    }
    return stored;
  }

  static JoistException refusal(String what) {
    return new JoistException(
        "the table has "
            + what
            + ", which an upsert cannot take; rewrite all its data files as Parquet first");
  }

  private List<FileScanTask> plan() throws IOException {
    List<FileScanTask> tasks = new ArrayList<>();
    if (table.currentSnapshot() != null) {
      try (CloseableIterable<FileScanTask> all =
          table
              .newScan()
              .includeColumnStats(
                  key.stream()
                      .map(field -> table.schema().findColumnName(field.fieldId()))
                      .toList())
              .planFiles()) {
        all.forEach(tasks::add);
      }
    }
    return tasks;
  }

  private void enter(FileScanTask task, BatchKeys batchKeys) throws IOException {
    StoredFile file = open(task.file(), io);
    List<StoredColumn> keys =
        key.stream().map(field -> StoredColumn.open(field.fieldId(), file, task)).toList();
    Candidate candidate = null;
    try (StoredColumn order = StoredColumn.open(orderId, file, task)) {
      for (int row = 0, rows = Math.toIntExact(file.rows()); row < rows; row++) {
        Object orderValue = order.next();
        if (!readKey(keys) || !batchKeys.mayHave(keyBytes)) {
          continue;
        }
        if (candidate == null) {
          // Refuse to delete rows from a file that is partitioned by a dropped column. Iceberg
          // would accept the delete file, but could not read the table afterwards.
          if (task.spec().fields().stream()
              .anyMatch(field -> table.schema().findField(field.sourceId()) == null)) {
            throw refusal("files that are partitioned by a dropped column");
          }
          candidate = new Candidate(task, PositionDeletes.read(task, io), new BitSet());
          candidates.put(rowsRead, candidate);
        }
        if (!candidate.deletedBefore.get(row)) {
          orderBytes.resize(0);
          orders.writeStored(orderValue, orderBytes);
          batchKeys.enterRow(rowsRead + row, keyBytes, orderBytes);
        }
      }
    } finally {
      IOUtils.close(keys.toArray(new StoredColumn[0]));
    }
    rowsRead += file.rows();
  }

  /**
   * Reads the next row's key into {@code keyBytes}. Returns false if the key contains a null, which
   * another engine may have written.
   */
  private boolean readKey(List<StoredColumn> keys) throws IOException {
    keyBytes.resize(0);
    boolean whole = true;
    for (int i = 0; i < keys.size(); i++) {
      Object value = keys.get(i).next();
      if (value == null) {
        whole = false;
      } else {
        KeyBytes.writeStored(value, keyBytes);
      }
    }
    return whole;
  }

  private static ByteSink filled(ByteSink sink, byte[] bytes) {
    sink.resize(0);
    sink.write(bytes);
    return sink;
  }
}
