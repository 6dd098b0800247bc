package dev.joist.iceberg.internal.files;

import dev.joist.converter.column.Node;
import dev.joist.converter.sink.FileOutputs;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.inference.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.io.LocationProvider;

/** All that another machine needs to write data files for a load. */
public record Delegation(LocationProvider locations, DataFileFactory dataFiles)
    implements Serializable {
  /** The files that one task wrote. */
  public record Written(List<DataFile> files) implements Serializable {}

  /** Writes files. */
  public interface Task {
    void write(FileOutputs outputs) throws IOException;
  }

  /** Returns the column tree of the agreed schema. */
  public Node columns(Type.Struct schema) {
    return Node.of(schema, dataFiles.fields());
  }

  /**
   * Runs a task. If that fails, its files are removed; if its result is never used, they are
   * orphans.
   */
  public Written run(Storage storage, Task task) throws IOException {
    try (NewFiles files = new NewFiles(new StorageIO(storage), locations)) {
      DataOutputs outputs = new DataOutputs(files, () -> dataFiles);
      task.write(outputs);
      files.keep(true);
      return new Written(outputs.finished());
    }
  }
}
