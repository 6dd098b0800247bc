package dev.joist.iceberg.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.read.ColumnTrees;
import dev.joist.iceberg.internal.read.DeletedRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Comparators;

/** Writes position delete files, or deletion vectors in a table of format version 3. */
public final class PositionDeletes {
  private static final Node SCHEMA = ColumnTrees.of(DeletedRows.POSITION_DELETES, Set.of());
  private static final int ROWS_PER_BATCH = 4_096;

  private final Table table;
  private final NewFiles files;
  private final Encoders encoders;

  /**
   * The deleted rows of one data file. They must include all its earlier deletes, since a deletion
   * vector replaces those.
   */
  public record Target(DataFile file, BitSet positions) {}

  public PositionDeletes(Table table, NewFiles files, FileOptions options) {
    this.table = table;
    this.files = files;
    encoders = new Encoders(new Workers(1), options);
  }

  /**
   * Writes a delete file or vector for each data file, so that readers fetch only what they need.
   */
  public List<DeleteFile> writeEach(List<Target> targets) throws IOException {
    if (TableUtil.formatVersion(table) > 2) {
      return writeVectors(targets);
    }
    List<DeleteFile> written = new ArrayList<>();
    for (Target target : targets) {
      written.add(writeParquet(List.of(target)));
    }
    return written;
  }

  /** Writes the deletes for some data files of one partition into a single file. */
  public List<DeleteFile> writeTogether(List<Target> targets) throws IOException {
    return TableUtil.formatVersion(table) > 2 || targets.isEmpty()
        ? writeEach(targets)
        : List.of(writeParquet(targets));
  }

  private List<DeleteFile> writeVectors(List<Target> targets) throws IOException {
    BaseDVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            path -> null);
    try (writer) {
      for (Target target : targets) {
        DataFile file = target.file;
        PartitionSpec spec = specOf(file);
        target.positions.stream()
            .forEach(position -> writer.delete(file.location(), position, spec, file.partition()));
      }
    }
    for (DeleteFile vector : writer.result().deleteFiles()) {
      files.adopt(vector.location());
    }
    return writer.result().deleteFiles();
  }

  private DeleteFile writeParquet(List<Target> targets) throws IOException {
    // Iceberg's spec requires the rows to be sorted by data file, and then by position.
    List<Target> sorted =
        targets.stream()
            .sorted(
                Comparator.comparing(target -> target.file.location(), Comparators.charSequences()))
            .toList();
    String location = files.next("-deletes.parquet");
    FileSummary summary;
    try (OutputFile file = files.io().path(location).newFile()) {
      ParquetWriter writer = new ParquetWriter(file.stream(), encoders);
      for (Target target : sorted) {
        for (PrimitiveIterator.OfInt rest = target.positions.stream().iterator();
            rest.hasNext(); ) {
          writer.add(nextRows(target.file, rest), SCHEMA);
        }
      }
      summary = writer.finish(SCHEMA);
      file.finish();
    }
    DataFile first = sorted.get(0).file;
    DataFile last = sorted.get(sorted.size() - 1).file;
    // Equal lower and upper bounds on file_path tell older readers that the deletes apply to just
    // one data file.
    return FileMetadata.deleteFileBuilder(specOf(first))
        .ofPositionDeletes()
        .withPath(location)
        .withFormat(FileFormat.PARQUET)
        .withPartition(first.partition())
        .withFileSizeInBytes(summary.bytes())
        .withReferencedDataFile(sorted.size() == 1 ? first.location() : null)
        .withMetrics(new Metrics(summary.rows(), null, null, null, null, bound(first), bound(last)))
        .build();
  }

  private PartitionSpec specOf(DataFile file) {
    return requireNonNull(table.specs().get(file.specId()));
  }

  private static Map<Integer, ByteBuffer> bound(DataFile file) {
    return Map.of(
        MetadataColumns.DELETE_FILE_PATH.fieldId(),
        ByteBuffer.wrap(file.location().getBytes(UTF_8)));
  }

  private static Rows nextRows(DataFile file, PrimitiveIterator.OfInt positions) {
    byte[] path = file.location().getBytes(UTF_8);
    Batch batch = new Batch(SCHEMA);
    while (positions.hasNext() && batch.rows() < ROWS_PER_BATCH) {
      batch.addRows(1);
      Physical.BYTE_ARRAY.writeBytes(path, batch.addValue(SCHEMA.children().get(0)));
      batch.addValue(SCHEMA.children().get(1)).writeWord(positions.nextInt());
    }
    return Rows.of(batch, () -> {});
  }
}
