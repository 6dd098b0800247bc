package dev.joist.iceberg.internal.retype;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.Form;
import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.ColumnReplacement;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.pipeline.RollingWriter;
import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.RowFilter;
import dev.joist.converter.reader.StoredField;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.files.DataFileFactory;
import dev.joist.iceberg.internal.files.DataOutputs;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.read.DataFileReader;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.internal.read.TableRows;
import dev.joist.iceberg.internal.schema.ColumnDiff;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;

/**
 * Rewrites the data files that hold values of columns whose types change. Such a column gets a new
 * field id, so it is null in every file that stays.
 */
public final class ColumnRewrite {
  private final Table stored;
  private final Table evolved;
  private final StorageIO io;
  private final Set<Integer> oldIds;
  private final TableRows replaced;
  private final TableRows whole;
  private final Node columns;
  private final Set<Column> newLeaves;
  private final Node.Fields fields;
  private final ValueConversion conversion;
  private final DeletedRows deletes;
  private final List<FileScanTask> files = new ArrayList<>();

  /**
   * Finds the files to rewrite.
   *
   * @param evolved the table with its new columns, which {@code after} describes
   */
  public ColumnRewrite(
      TableState base,
      Columns before,
      Table evolved,
      Columns after,
      Type.Struct schema,
      ColumnDiff diff)
      throws IOException {
    TableMetadata metadata = requireNonNull(base.metadata());
    this.evolved = evolved;
    stored = base.connection().view(metadata);
    io = base.connection().io();
    oldIds =
        diff.replaced().stream()
            .map(path -> before.id(path).orElseThrow())
            .collect(Collectors.toSet());
    replaced = new TableRows(stored, oldIds, JoistProperties.jsonColumns(metadata), io);
    whole = new TableRows(stored, Set.of(), JoistProperties.jsonColumns(metadata), io);
    fields = after.fields();
    columns = Node.of(schema, fields);
    Set<Integer> newIds =
        diff.replaced().stream()
            .map(path -> after.id(path).orElseThrow())
            .collect(Collectors.toSet());
    newLeaves =
        columns.withDescendants().stream()
            .filter(node -> node.fieldId().stream().anyMatch(newIds::contains))
            .flatMap(node -> node.columns().stream())
            .collect(Collectors.toSet());
    conversion = new ValueConversion(withoutRequiredKeys(after.declared()), diff);
    deletes = new DeletedRows(stored, io);
    for (FileScanTask task : LiveRows.plan(stored.newScan())) {
      if (needsRewriting(task)) {
        files.add(task);
      }
    }
  }

  public List<FileScanTask> files() {
    return files;
  }

  /** Returns the size of the files that are rewritten. */
  public long bytes() {
    return files.stream().mapToLong(FileScanTask::length).sum();
  }

  /** Throws {@link Misfit} where {@link #write} would, and writes nothing. */
  public void check(Map<String, BitSet> displaced) throws IOException {
    try (Workers workers = new Workers(1)) {
      for (FileScanTask task : files) {
        conversion.convert(
            replaced.of(task, RowFilter.without(deletedIn(task, displaced)), 1),
            workers,
            rows -> rows.release().run());
      }
    }
  }

  /**
   * Writes the new files, without the rows that are deleted.
   *
   * @param displaced the rows that this commit deletes, by the location of their file
   */
  public List<DataFile> write(
      Map<String, BitSet> displaced, NewFiles newFiles, FileOptions options, int threads)
      throws IOException {
    List<DataFile> written = new ArrayList<>();
    try (Workers workers = new Workers(threads)) {
      Encoders encoders = new Encoders(workers, options);
      for (FileScanTask task : files) {
        DataOutputs outputs =
            new DataOutputs(
                newFiles,
                new DataFileFactory(
                    requireNonNull(evolved.specs().get(task.file().specId())),
                    MetricsConfig.forTable(evolved),
                    fields),
                name -> task.file().partition());
        BitSet deleted = deletedIn(task, displaced);
        Optional<ColumnReplacement> copy =
            deleted.isEmpty()
                ? ColumnReplacement.of(
                    DataFileReader.open(task.file(), io), columns, newLeaves, options.codec())
                : Optional.empty();
        if (copy.isPresent()) {
          replaceColumns(task, copy.get(), outputs, encoders);
        } else {
          try (RollingWriter writer = new RollingWriter(outputs, "retyped", columns, encoders)) {
            conversion.convert(
                whole.of(task, RowFilter.without(deleted), threads), workers, writer::add);
            writer.end().finish();
          }
        }
        if (outputs.finished().stream().mapToLong(DataFile::recordCount).sum()
            != task.file().recordCount() - deleted.cardinality()) {
          throw new IllegalStateException(
              "the new files do not have the rows of " + task.file().location());
        }
        written.addAll(outputs.finished());
      }
    }
    return written;
  }

  private void replaceColumns(
      FileScanTask task, ColumnReplacement copy, DataOutputs outputs, Encoders encoders)
      throws IOException {
    try (OutputFile file = outputs.open("")) {
      FileSummary summary =
          copy.write(
              file.stream(),
              (rowGroup, taker) ->
                  conversion.convert(
                      replaced.of(task, RowFilter.all().inRowGroups(index -> index == rowGroup), 1),
                      new Workers(1),
                      taker),
              encoders);
      file.finish();
      outputs.add("", file, summary);
    }
  }

  private BitSet deletedIn(FileScanTask task, Map<String, BitSet> displaced) throws IOException {
    BitSet deleted = deletes.of(task);
    deleted.or(displaced.getOrDefault(task.file().location(), new BitSet()));
    return deleted;
  }

  private boolean needsRewriting(FileScanTask task) throws IOException {
    StoredField schema = DataFileReader.open(task.file(), io).schema();
    // A name mapping would give the old column the new id. And readers take a struct for null if
    // the file has none of its fields.
    if (schema.children().stream().anyMatch(field -> field.fieldId().isEmpty())
        || schema
            .withDescendants()
            .skip(1)
            .anyMatch(
                field ->
                    field.form() == Form.STRUCT
                        && field.children().stream().allMatch(this::isReplaced))) {
      return true;
    }
    BatchReader rows = replaced.columns().read(task, RowFilter.all());
    Batch batch = new Batch(rows.schema());
    while (rows.next(batch)) {
      if (oldIds.stream()
          .anyMatch(id -> batch.bufferOf(replaced.columns().column(id)).count() > 0)) {
        return true;
      }
    }
    return false;
  }

  private boolean isReplaced(StoredField field) {
    return field.fieldId().stream().anyMatch(oldIds::contains);
  }

  /** Only some columns may be read, so a required one that is absent is no fault. */
  private static Declared withoutRequiredKeys(Declared column) {
    return column
        .withEachMember((step, member) -> withoutRequiredKeys(member))
        .requiringOnly(key -> false);
  }
}
