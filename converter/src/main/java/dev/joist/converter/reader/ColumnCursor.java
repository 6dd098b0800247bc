package dev.joist.converter.reader;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.StoragePath;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.parquet.column.ColumnDescriptor;
import dev.joist.shaded.org.apache.parquet.column.ColumnReader;
import dev.joist.shaded.org.apache.parquet.column.impl.ColumnReaderImpl;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import dev.joist.shaded.org.apache.parquet.format.ConvertedType;
import dev.joist.shaded.org.apache.parquet.format.RowGroup;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import dev.joist.shaded.org.apache.parquet.io.api.PrimitiveConverter;
import dev.joist.shaded.org.apache.parquet.schema.PrimitiveType;
import dev.joist.shaded.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a {@link StoredFile}, row by row. The Java type of a value depends on the
 * column's type:
 *
 * <ul>
 *   <li>{@code Boolean} for a boolean;
 *   <li>{@code Long} for an integer, a date or a time;
 *   <li>{@code Double} for a floating-point number;
 *   <li>{@code BigInteger} for a decimal's unscaled value;
 *   <li>{@code byte[]} for a string.
 * </ul>
 */
public final class ColumnCursor implements Closeable {
  /**
   * A leaf column: its index among the file's columns, its schema element, and the definition level
   * of a non-null value.
   */
  record Leaf(int index, SchemaElement element, int definition) {}

  private static final long MICROS_PER_MILLI = 1_000;

  private final StoragePath path;
  private final Iterator<RowGroup> groups;
  private final @Nullable Leaf leaf;
  private @Nullable InputStream in;
  private @Nullable ColumnReader reader;
  private long left;

  ColumnCursor(StoragePath path, Iterator<RowGroup> groups, @Nullable Leaf leaf) {
    this.path = path;
    this.groups = groups;
    this.leaf = leaf;
  }

  /** Returns the value of the next row. */
  public @Nullable Object next() throws IOException {
    if (leaf == null) {
      return null;
    }
    while (left == 0) {
      start(groups.next(), leaf);
    }
    ColumnReader column = requireNonNull(reader);
    Object value =
        column.getCurrentDefinitionLevel() == leaf.definition ? value(column, leaf.element) : null;
    left--;
    column.consume();
    return value;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(in);
  }

  private void start(RowGroup group, Leaf leaf) throws IOException {
    left = group.getNum_rows();
    if (left == 0) {
      return;
    }
    ColumnMetaData chunk = group.getColumns().get(leaf.index).getMeta_data();
    long dictionary = chunk.getDictionary_page_offset();
    close();
    long start =
        dictionary > 0
            ? Math.min(dictionary, chunk.getData_page_offset())
            : chunk.getData_page_offset();
    in = new BufferedInputStream(path.fetch(start, start + chunk.getTotal_compressed_size()));
    SchemaElement element = leaf.element;
    PrimitiveTypeName physical =
        PrimitiveTypeName.valueOf(element.getType().name().replaceFirst("^BYTE_ARRAY", "BINARY"));
    PrimitiveType type =
        new PrimitiveType(
            PrimitiveType.Repetition.OPTIONAL,
            physical,
            element.getType_length(),
            element.getName());
    reader =
        new ColumnReaderImpl(
            new ColumnDescriptor(new String[] {element.getName()}, type, 0, leaf.definition),
            new StoredPages(in, chunk),
            new PrimitiveConverter() {},
            null);
  }

  private static Object value(ColumnReader column, SchemaElement element) {
    boolean decimal = element.getConverted_type() == ConvertedType.DECIMAL;
    return switch (element.getType()) {
      case BOOLEAN -> column.getBoolean();
      case INT32 ->
          decimal ? BigInteger.valueOf(column.getInteger()) : (Object) (long) column.getInteger();
      case INT64 ->
          decimal
              ? BigInteger.valueOf(column.getLong())
              : (Object)
                  (column.getLong()
                      * (element.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS
                          ? MICROS_PER_MILLI
                          : 1));
      case FLOAT -> (double) column.getFloat();
      case DOUBLE -> column.getDouble();
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          decimal ? new BigInteger(column.getBinary().getBytes()) : column.getBinary().getBytes();
      case INT96 ->
          throw new JoistException(
              "a file of the table has "
                  + element.getName()
                  + " as INT96, which Joist does not read; compact the table");
    };
  }
}
