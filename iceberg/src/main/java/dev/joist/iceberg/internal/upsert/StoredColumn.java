package dev.joist.iceberg.internal.upsert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.reader.ColumnCursor;
import dev.joist.converter.reader.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a data file, row by row. A file that was imported from a Hive-style table
 * lacks its identity partition columns. For such a column, every row gets the file's partition
 * value, as <a href="https://iceberg.apache.org/spec/#column-projection">Iceberg's spec</a> says.
 */
record StoredColumn(ColumnCursor cursor, @Nullable Object ofPartition) implements Closeable {
  static StoredColumn open(int fieldId, StoredFile file, FileScanTask task) {
    List<PartitionField> fields = task.spec().fields();
    Object ofPartition = null;
    for (int i = 0; i < fields.size() && !file.hasColumn(fieldId); i++) {
      if (fields.get(i).sourceId() == fieldId && fields.get(i).transform().isIdentity()) {
        ofPartition = asStored(task.file().partition().get(i, Object.class));
      }
    }
    return new StoredColumn(file.open(fieldId), ofPartition);
  }

  /**
   * Converts an Iceberg value to the Java type that a {@link ColumnCursor} returns, such as a
   * string to its UTF-8 bytes.
   */
  static @Nullable Object asStored(@Nullable Object value) {
    if (value instanceof CharSequence text) {
      return text.toString().getBytes(UTF_8);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.unscaledValue();
    }
    if (value instanceof Float number) {
      return number.doubleValue();
    }
    return value instanceof Integer number ? (Object) number.longValue() : value;
  }

  /** Returns the value of the next row. */
  @Nullable Object next() throws IOException {
    return ofPartition != null ? ofPartition : cursor.next();
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }
}
