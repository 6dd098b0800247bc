package dev.joist.iceberg.internal.read;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.RowCursor;
import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.tape.ByteSink;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.TypeUtil;

/**
 * Finds the rows that <a href="https://iceberg.apache.org/spec/#equality-delete-files">equality
 * delete files</a> remove. Such a file, as Flink writes it, lists the values of some columns, and
 * deletes every older row that has them. The values of each file that was read stay in memory.
 */
final class EqualityDeletes {
  private final Table table;
  private final StorageIO io;
  private final Map<String, Set<ByteBuffer>> keysByFile = new ConcurrentHashMap<>();

  EqualityDeletes(Table table, StorageIO io) {
    this.table = table;
    this.io = io;
  }

  BitSet of(FileScanTask task) throws IOException {
    Map<List<Integer>, List<DeleteFile>> byColumns = new HashMap<>();
    for (DeleteFile file : task.deletes()) {
      if (file.content() == FileContent.EQUALITY_DELETES) {
        byColumns.computeIfAbsent(file.equalityFieldIds(), ids -> new ArrayList<>()).add(file);
      }
    }
    BitSet deleted = new BitSet();
    for (Map.Entry<List<Integer>, List<DeleteFile>> files : byColumns.entrySet()) {
      List<Integer> ids = files.getKey();
      DataFileReader columns = readerOf(ids);
      List<Set<ByteBuffer>> keys = new ArrayList<>();
      for (DeleteFile file : files.getValue()) {
        keys.add(keysIn(file, columns));
      }
      forEachKey(
          columns.read(task, RowFilter.all()),
          ids.stream().map(columns::column).toList(),
          (key, row) -> {
            if (keys.stream().anyMatch(each -> each.contains(key))) {
              deleted.set(row);
            }
          });
    }
    return deleted;
  }

  private Set<ByteBuffer> keysIn(DeleteFile file, DataFileReader columns) throws IOException {
    Set<ByteBuffer> known = keysByFile.get(file.location());
    if (known != null) {
      return known;
    }
    Set<ByteBuffer> keys = new HashSet<>();
    forEachKey(
        columns.read(file),
        file.equalityFieldIds().stream().map(columns::column).toList(),
        (key, row) -> keys.add(key));
    keysByFile.put(file.location(), keys);
    return keys;
  }

  /**
   * Uses the newest schema that has the columns, since a delete still applies once they are
   * dropped.
   */
  private DataFileReader readerOf(List<Integer> ids) {
    Schema schema =
        table.schemas().values().stream()
            .filter(each -> ids.stream().allMatch(id -> each.findField(id) != null))
            .max(Comparator.comparingInt(Schema::schemaId))
            .orElseThrow(
                () ->
                    new JoistException(
                        "the table has equality deletes on a column that none of its schemas has"));
    return new DataFileReader(table, TypeUtil.select(schema, Set.copyOf(ids)), Set.of(), io);
  }

  /** Passes each row's values, as bytes, with the row's position. Here a null equals a null. */
  private static void forEachKey(
      BatchReader file, List<Node> columns, ObjIntConsumer<ByteBuffer> taker) throws IOException {
    Batch batch = new Batch(file.schema());
    ByteSink key = new ByteSink();
    for (int position = 0; file.next(batch); ) {
      List<RowCursor> cursors =
          columns.stream().map(column -> new RowCursor(batch, column)).toList();
      for (int row = 0; row < batch.rows(); row++) {
        key.resize(0);
        for (RowCursor cursor : cursors) {
          LeafValue value = cursor.next();
          key.write(value == null ? 0 : 1);
          if (value != null) {
            value.appendTo(key);
          }
        }
        taker.accept(ByteBuffer.wrap(key.toByteArray()), position++);
      }
    }
  }
}
