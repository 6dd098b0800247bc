package dev.joist.iceberg.internal.read;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.column.RowCursor;
import dev.joist.converter.reader.BatchReader;
import dev.joist.iceberg.internal.catalog.StorageIO;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * Finds the rows of a data file that its delete files remove: position deletes, deletion vectors
 * and equality deletes. Any thread may use an instance.
 */
public final class DeletedRows {
  private static final Types.NestedField PATH = MetadataColumns.DELETE_FILE_PATH;
  private static final Types.NestedField POSITION = MetadataColumns.DELETE_FILE_POS;

  /** The columns of a position delete file. */
  public static final Schema POSITION_DELETES = new Schema(PATH, POSITION);

  private final StorageIO io;
  private final DataFileReader positionDeletes;
  private final EqualityDeletes equalityDeletes;

  /** The positions, by data file, in each delete file that serves several data files. */
  private final Map<String, Map<String, BitSet>> shared = new ConcurrentHashMap<>();

  public DeletedRows(Table table, StorageIO io) {
    this.io = io;
    positionDeletes = new DataFileReader(table, POSITION_DELETES, Set.of(), io);
    equalityDeletes = new EqualityDeletes(table, io);
  }

  /** Returns the positions of the deleted rows, counting from 0. */
  public BitSet of(FileScanTask task) throws IOException {
    BitSet deleted = equalityDeletes.of(task);
    for (DeleteFile file : task.deletes()) {
      if (ContentFileUtil.isDV(file)) {
        readVector(file).forEach(position -> set(position, deleted));
      } else if (file.content() == FileContent.POSITION_DELETES) {
        deleted.or(positionsIn(file).getOrDefault(task.file().location(), new BitSet()));
      }
    }
    return deleted.get(0, Math.toIntExact(task.file().recordCount()));
  }

  /**
   * Returns how many rows are deleted. A data file's only delete file is not read, if it deletes
   * from no other.
   */
  public long count(FileScanTask task) throws IOException {
    return task.deletes().size() == 1 && ContentFileUtil.isFileScoped(task.deletes().get(0))
        ? task.deletes().get(0).recordCount()
        : of(task).cardinality();
  }

  private PositionDeleteIndex readVector(DeleteFile file) throws IOException {
    long start = file.contentOffset();
    int size = Math.toIntExact(file.contentSizeInBytes());
    try (InputStream in = io.fetch(file.location(), start, start + size)) {
      return PositionDeleteIndex.deserialize(in.readNBytes(size), file);
    }
  }

  private Map<String, BitSet> positionsIn(DeleteFile file) throws IOException {
    Map<String, BitSet> byDataFile = shared.get(file.location());
    if (byDataFile == null) {
      byDataFile = readPositions(file);
      if (!ContentFileUtil.isFileScoped(file)) {
        shared.put(file.location(), byDataFile);
      }
    }
    return byDataFile;
  }

  private Map<String, BitSet> readPositions(DeleteFile file) throws IOException {
    Map<String, BitSet> byDataFile = new HashMap<>();
    BatchReader reader = positionDeletes.read(file);
    Batch batch = new Batch(reader.schema());
    // Rows are sorted by data file, so a file's name is decoded only where it changes.
    byte[] dataFile = new byte[0];
    BitSet deleted = new BitSet();
    while (reader.next(batch)) {
      RowCursor paths = new RowCursor(batch, positionDeletes.column(PATH.fieldId()));
      RowCursor positions = new RowCursor(batch, positionDeletes.column(POSITION.fieldId()));
      for (int row = 0; row < batch.rows(); row++) {
        LeafValue path = requireNonNull(paths.next());
        if (path.compareBytes(dataFile) != 0) {
          dataFile = path.bytes();
          deleted = byDataFile.computeIfAbsent(path.text(), name -> new BitSet());
        }
        set(requireNonNull(positions.next()).integer(), deleted);
      }
    }
    return byDataFile;
  }

  /** Marks a row. Like other engines, this ignores a position that no row can have. */
  private static void set(long position, BitSet deleted) {
    if (position >= 0 && position < Integer.MAX_VALUE) {
      deleted.set((int) position);
    }
  }
}
