package dev.joist.iceberg.internal.upsert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.converter.reader.ColumnCursor;
import dev.joist.converter.reader.StoredFile;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.inference.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * Reads and writes position delete files and deletion vectors. A new delete file replaces the
 * earlier delete files of the same data file, so that they do not pile up.
 */
final class PositionDeletes {
  private static final Types.NestedField PATH = MetadataColumns.DELETE_FILE_PATH;
  private static final Types.NestedField POSITION = MetadataColumns.DELETE_FILE_POS;
  private static final Node SCHEMA =
      Node.of(
          new Type.Struct(
              List.of(
                  new Type.Field(PATH.name(), Type.Scalar.STRING),
                  new Type.Field(POSITION.name(), Type.Scalar.INT64))),
          new Node.Fields(
              Map.of(
                  List.of(PATH.name()),
                  PATH.fieldId(),
                  List.of(POSITION.name()),
                  POSITION.fieldId()),
              Set.of(List.of(PATH.name()), List.of(POSITION.name())),
              /* narrowDecimals= */ true));
  private static final int ROWS_PER_BATCH = 4_096;

  private PositionDeletes() {}

  static BitSet read(FileScanTask task, StorageIO io) throws IOException {
    BitSet deleted = new BitSet();
    for (DeleteFile file : task.deletes()) {
      if (file.content() == FileContent.EQUALITY_DELETES) {
        throw StoredRows.refusal("equality deletes");
      }
      if (ContentFileUtil.isDV(file)) {
        try (InputStream in = io.path(file.location()).open(file.contentOffset())) {
          PositionDeleteIndex.deserialize(
                  in.readNBytes(Math.toIntExact(file.contentSizeInBytes())), file)
              .forEach(position -> deleted.set(Math.toIntExact(position)));
        }
      } else {
        readParquet(StoredRows.open(file, io), task.file().location().getBytes(UTF_8), deleted);
      }
    }
    return deleted;
  }

  /**
   * Writes deletion vectors, which tables of format version 3 use in place of position delete
   * files.
   */
  static List<DeleteFile> writeVectors(
      Table table, Map<FileScanTask, BitSet> deleted, NewFiles files) throws IOException {
    BaseDVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            path -> null);
    try (writer) {
      deleted.forEach(
          (task, positions) ->
              positions.stream()
                  .forEach(
                      position ->
                          writer.delete(
                              task.file().location(),
                              position,
                              task.spec(),
                              task.file().partition())));
    }
    for (DeleteFile vector : writer.result().deleteFiles()) {
      files.adopt(vector.location());
    }
    return writer.result().deleteFiles();
  }

  static DeleteFile writeParquet(
      FileScanTask task, BitSet positions, NewFiles files, Encoders encoders) throws IOException {
    String location = files.next("-deletes.parquet");
    String target = task.file().location();
    FileSummary summary;
    try (OutputFile file = files.io().path(location).newFile()) {
      ParquetWriter writer = new ParquetWriter(file.stream(), encoders);
      for (PrimitiveIterator.OfInt rest = positions.stream().iterator(); rest.hasNext(); ) {
        writer.add(nextRows(target, rest), SCHEMA);
      }
      summary = writer.finish(SCHEMA);
      file.finish();
    }
    // Equal lower and upper bounds on file_path tell older readers that the deletes apply to just
    // one data file.
    Map<Integer, ByteBuffer> bounds =
        Map.of(PATH.fieldId(), ByteBuffer.wrap(target.getBytes(UTF_8)));
    return FileMetadata.deleteFileBuilder(task.spec())
        .ofPositionDeletes()
        .withPath(location)
        .withFormat(FileFormat.PARQUET)
        .withPartition(task.file().partition())
        .withFileSizeInBytes(summary.bytes())
        .withReferencedDataFile(target)
        .withMetrics(new Metrics(summary.rows(), null, null, null, null, bounds, bounds))
        .build();
  }

  private static void readParquet(StoredFile file, byte[] target, BitSet deleted)
      throws IOException {
    try (ColumnCursor paths = file.open(PATH.fieldId());
        ColumnCursor positions = file.open(POSITION.fieldId())) {
      for (long row = 0; row < file.rows(); row++) {
        long position = (Long) requireNonNull(positions.next());
        if (Arrays.equals((byte[]) paths.next(), target)) {
          deleted.set(Math.toIntExact(position));
        }
      }
    }
  }

  private static Rows nextRows(String target, PrimitiveIterator.OfInt positions) {
    Tape tape = new Tape();
    Slot row = tape.slots().record();
    Slot path = tape.slots().member(row, PATH.name());
    Slot position = tape.slots().member(row, POSITION.name());
    Records records = new Records();
    while (positions.hasNext() && records.count() < ROWS_PER_BATCH) {
      records.add(tape.size(), 0, 0);
      tape.open(Tape.OBJECT, row, 0);
      tape.addCopy(Tape.STRING, path, 0, target);
      tape.add(Tape.INTEGER, position, 0, positions.nextInt());
      tape.close(row);
    }
    return Rows.of(tape, List.of(records), (long) records.count() * target.length(), () -> {});
  }
}
