package dev.joist.iceberg.internal.files;

import dev.joist.converter.column.Node;
import dev.joist.converter.sink.FileOutputs;
import dev.joist.converter.sink.RemoteWriter;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.commons.io.function.IOConsumer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.io.LocationProvider;

/** Writes a table's data files in a task on another machine, such as a Spark executor. */
public record RemoteDataFileWriter(
    LocationProvider locations, DataFileFactory dataFiles, Type.Struct schema)
    implements RemoteWriter<RemoteDataFileWriter.TaskFiles> {
  /** The files that one task wrote. */
  public record TaskFiles(List<DataFile> files) implements Serializable {}

  @Override
  public Node columns() {
    return Node.of(schema, dataFiles.fields());
  }

  /**
   * Writes the files of one task. If the task fails, its files are deleted. If the task succeeds
   * but its result is never used, the files remain as orphan files.
   */
  @Override
  public TaskFiles write(Storage storage, int task, IOConsumer<FileOutputs> rows)
      throws IOException {
    try (NewFiles files = new NewFiles(new StorageIO(storage), locations)) {
      DataOutputs outputs = new DataOutputs(files, dataFiles);
      rows.accept(outputs);
      files.keep(true);
      return new TaskFiles(outputs.finished());
    }
  }
}
