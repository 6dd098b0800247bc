package dev.joist.iceberg.internal.upsert;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.column.RowCursor;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.OrderBytes;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.tape.ByteSink;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.files.PositionDeletes;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.read.DataFileReader;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that have the same primary key as a record of the batch (the records
 * being loaded), and writes delete files for the rows that the batch replaces or deletes. Only the
 * key and {@code --order-by} columns are read, and only from files whose bounds can match. Rows are
 * numbered consecutively across those files.
 */
public final class StoredRows implements ExistingKeys {
  /**
   * The keys of a larger batch would touch every part of the ledger's deleted keys, so all are
   * read.
   */
  private static final int MOST_KEYS_LOOKED_UP = 20_000;

  private final Table table;

  private final Ledger ledger;
  private final LedgerUpdate ledgerUpdate;
  private final List<Types.NestedField> key;
  private final List<Integer> orderIds;
  private final DataFileReader keyAndOrder;
  private final DeletedRows deletes;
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

    this.ledger = ledger;
    this.ledgerUpdate = ledgerUpdate;
    key =
        layout.key().fields().stream()
            .map(path -> table.schema().findField(columns.id(path).orElseThrow()))
            .toList();
    orderIds = layout.orderFields().stream().flatMap(field -> columns.id(field).stream()).toList();
    Set<Integer> ids = new HashSet<>(orderIds);
    key.forEach(field -> ids.add(field.fieldId()));
    keyAndOrder = new DataFileReader(table, TypeUtil.select(table.schema(), ids), Set.of(), io);
    deletes = new DeletedRows(table, io);
    orders = new OrderBytes(layout.order(), schema);
  }

  @Override
  public void enter(BatchKeys batchKeys) throws IOException {
    List<FileScanTask> tasks = plan();
    KeyRanges ranges = new KeyRanges(key, tasks.stream().map(FileScanTask::file).toList());
    if (!tasks.isEmpty()) {
      batchKeys.forEachKey(ranges::mark);
    }
    for (FileScanTask task : tasks) {
      if (ranges.mayMatch(task.file())) {
        enter(task, batchKeys);
      }
    }
    if (!orderIds.isEmpty()) {
      enterDeletions(batchKeys);
    }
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
    if (!orderIds.isEmpty()) {
      ledgerUpdate.addDeletion(deletedKey, order);
    }
  }

  /**
   * Returns, by the location of their data file, the positions of the rows that the batch replaces
   * or deletes.
   */
  public Map<String, BitSet> displacedRows() {
    return candidates.values().stream()
        .collect(
            Collectors.toMap(
                file -> file.task.file().location(),
                Candidate::deletedNow,
                (first, repeat) -> first));
  }

  /**
   * Returns the keys of a table whose rows are all replaced. They meet no record, but new deletions
   * are remembered.
   */
  public ExistingKeys asReplaced() {
    return new ExistingKeys() {
      @Override
      public void enter(BatchKeys batchKeys) {}

      @Override
      public void noteDeletion(byte[] deletedKey, byte[] order) throws IOException {
        StoredRows.this.noteDeletion(deletedKey, order);
      }
    };
  }

  /** Returns how many stored rows the batch replaces or deletes. */
  public long displaced() {
    return displaced;
  }

  /**
   * Writes the delete files for the displaced rows. Each replaces the earlier delete files of the
   * same data file, so that they do not pile up. The data files that are {@code rewritten} without
   * those rows need none.
   */
  public Changes writeDeletes(NewFiles files, FileOptions options, Set<String> rewritten)
      throws IOException {
    List<PositionDeletes.Target> targets = new ArrayList<>();
    List<DeleteFile> removed = new ArrayList<>();
    for (Candidate file : candidates.values()) {
      if (!file.deletedNow.isEmpty() && !rewritten.contains(file.task.file().location())) {
        file.deletedNow.or(file.deletedBefore);
        targets.add(new PositionDeletes.Target(file.task.file(), file.deletedNow));
        file.task.deletes().stream().filter(ContentFileUtil::isFileScoped).forEach(removed::add);
      }
    }
    return new Changes(new PositionDeletes(table, files, options).writeEach(targets), removed);
  }

  private void enterDeletions(BatchKeys batchKeys) throws IOException {
    Ledger.DeletionTaker enter =
        (deletedKey, order) ->
            batchKeys.enterDeletion(filled(keyBytes, deletedKey), filled(orderBytes, order));
    if (batchKeys.count() > MOST_KEYS_LOOKED_UP) {
      ledger.forEachDeletion(deletedKey -> batchKeys.mayHave(filled(keyBytes, deletedKey)), enter);
      return;
    }
    List<byte[]> keys = new ArrayList<>();
    batchKeys.forEachKey(each -> keys.add(ByteBuffers.toByteArray(ByteBuffers.copy(each))));
    ledger.forEachDeletionOf(keys, enter);
  }

  private List<FileScanTask> plan() throws IOException {
    List<String> names =
        key.stream().map(field -> table.schema().findColumnName(field.fieldId())).toList();
    return LiveRows.plan(table.newScan().includeColumnStats(names));
  }

  private void enter(FileScanTask task, BatchKeys batchKeys) throws IOException {
    BatchReader file = keyAndOrder.read(task, RowFilter.all());
    Batch batch = new Batch(file.schema());
    Candidate candidate = null;
    for (int position = 0; file.next(batch); ) {
      RowCursor[] keys =
          key.stream().map(field -> cursor(batch, field.fieldId())).toArray(RowCursor[]::new);
      RowCursor[] order = orderIds.stream().map(id -> cursor(batch, id)).toArray(RowCursor[]::new);
      @Nullable LeafValue[] orderValues = new LeafValue[order.length];
      for (int end = position + batch.rows(); position < end; position++) {
        for (int field = 0; field < order.length; field++) {
          orderValues[field] = order[field].next();
        }
        if (readKey(keys) && batchKeys.mayHave(keyBytes)) {
          candidate = candidate != null ? candidate : addCandidate(task);
          if (!candidate.deletedBefore.get(position)) {
            orderBytes.resize(0);
            for (int field = 0; field < order.length; field++) {
              orders.writeStored(field, orderValues[field], orderBytes);
            }
            batchKeys.enterRow(rowsRead + position, keyBytes, orderBytes);
          }
        }
      }
    }
    rowsRead += task.file().recordCount();
  }

  private RowCursor cursor(Batch batch, int fieldId) {
    return new RowCursor(batch, keyAndOrder.column(fieldId));
  }

  private Candidate addCandidate(FileScanTask task) throws IOException {
    // Iceberg would accept a delete file for such a data file, but could not read the table
    // afterwards.
    if (DataFileReader.isPartitionedByDroppedColumn(task, table)) {
      throw new JoistException(
          "the table has files that are partitioned by a dropped column, which an upsert cannot take; rewrite all its data files as Parquet first");
    }
    Candidate candidate = new Candidate(task, deletes.of(task), new BitSet());
    candidates.put(rowsRead, candidate);
    return candidate;
  }

  /**
   * Reads the next row's key into {@code keyBytes}. Returns false if the key contains a null, which
   * another engine may have written.
   */
  private boolean readKey(RowCursor[] keys) {
    keyBytes.resize(0);
    boolean whole = true;
    for (RowCursor field : keys) {
      LeafValue value = field.next();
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
