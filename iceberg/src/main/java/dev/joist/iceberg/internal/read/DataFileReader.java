package dev.joist.iceberg.internal.read;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.converter.reader.StoredField;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.text.Words;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns from a table's data files, as <a
 * href="https://iceberg.apache.org/spec/#column-projection">Iceberg's spec</a> says. Columns are
 * matched by field id. A column that a file lacks takes the file's identity partition value, or
 * else the column's initial default, or else null. Any thread may use an instance.
 */
public final class DataFileReader {
  private final StorageIO io;
  private final Node columns;
  private final Map<Integer, Node> byId = new HashMap<>();
  private final Map<Node, ByteSink> defaults = new HashMap<>();

  /** The field ids for imported files that have none; null if the table has no such mapping. */
  private final @Nullable NameMapping mapping;

  /**
   * Creates a reader of the columns in {@code schema}.
   *
   * @param json the field ids of the string columns that hold JSON text
   */
  public DataFileReader(Table table, Schema schema, Set<Integer> json, StorageIO io) {
    this.io = io;
    columns = ColumnTrees.of(schema, json);
    for (Node node : columns.withDescendants()) {
      if (node.fieldId().isPresent()) {
        byId.put(node.fieldId().getAsInt(), node);
        Object initial = schema.findField(node.fieldId().getAsInt()).initialDefault();
        if (initial != null && node.form().isLeaf()) {
          defaults.put(node, ColumnTrees.encode(initial, node.type()));
        }
      }
    }
    String names = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    mapping = names == null ? null : NameMappingParser.fromJson(names);
  }

  /** Returns the schema of the batches that this reader fills. */
  public Node columns() {
    return columns;
  }

  public Node column(int fieldId) {
    return requireNonNull(byId.get(fieldId));
  }

  /** Starts to read a data file. The filter must leave out its deleted rows, if that is wanted. */
  public BatchReader read(FileScanTask task, RowFilter filter) throws IOException {
    Map<Node, ByteSink> constants = new HashMap<>(defaults);
    List<PartitionField> partitioning = task.spec().fields();
    for (int i = 0; i < partitioning.size(); i++) {
      Node source = byId.get(partitioning.get(i).sourceId());
      if (source != null && partitioning.get(i).transform().isIdentity()) {
        Object value = task.file().partition().get(i, Object.class);
        constants.compute(
            source,
            (node, initial) -> value == null ? null : ColumnTrees.encode(value, node.type()));
      }
    }
    return read(task.file(), constants, filter);
  }

  /** Starts to read all the rows of a delete file. */
  BatchReader read(DeleteFile file) throws IOException {
    return read(file, Map.of(), RowFilter.all());
  }

  public static boolean isPartitionedByDroppedColumn(FileScanTask task, Table table) {
    return task.spec().fields().stream()
        .anyMatch(field -> table.schema().findField(field.sourceId()) == null);
  }

  /**
   * Reads the footer of one of a table's files. If the file is missing, now or while it is read,
   * Iceberg's {@link NotFoundException} is thrown: another writer may have just expired it.
   */
  public static ParquetReader open(ContentFile<?> file, StorageIO io) throws IOException {
    String location = file.location();
    if (file.format() != FileFormat.PARQUET) {
      throw new JoistException(
          "the table has "
              + file.format()
              + " files, which Joist does not read; rewrite all its data files as Parquet first");
    }
    ParquetReader reader =
        ParquetReader.open(
            location,
            (start, end) -> io.fetch(location, start, end),
            file.fileSizeInBytes(),
            io.path(location).hasHighLatency());
    if (reader.rows() != file.recordCount()) {
      throw new JoistException(
          "cannot read "
              + location
              + ": it has "
              + Words.count(reader.rows(), "row")
              + ", and the table says "
              + Words.number(file.recordCount()));
    }
    return reader;
  }

  private BatchReader read(ContentFile<?> file, Map<Node, ByteSink> constants, RowFilter filter)
      throws IOException {
    ParquetReader reader = open(file, io);
    if (reader.schema().children().stream().anyMatch(field -> field.fieldId().isPresent())) {
      return reader.read(new Projection(columns, StoredField::fieldId, constants), filter);
    }
    NameMapping names = mapping;
    if (names == null) {
      throw new JoistException(
          "the table has files without field ids, such as "
              + file.location()
              + ", and no "
              + TableProperties.DEFAULT_NAME_MAPPING
              + "; rewrite all its data files as Parquet first");
    }
    return reader.read(new Projection(columns, field -> idOf(field, names), constants), filter);
  }

  /** Follows the names one by one, since {@link NameMapping#find} would confuse a.b with "a.b". */
  private static OptionalInt idOf(StoredField field, NameMapping mapping) {
    MappedFields level = mapping.asMappedFields();
    Integer id = null;
    for (String name : field.names()) {
      id = level == null ? null : level.id(name);
      level = id == null || level == null ? null : level.field(id).nestedMapping();
    }
    return id == null ? OptionalInt.empty() : OptionalInt.of(id);
  }
}
