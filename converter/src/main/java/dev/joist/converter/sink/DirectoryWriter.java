package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.commons.io.function.IOConsumer;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Writes one cluster task's part of a directory of Parquet files. Each attempt of a task writes to
 * a directory of its own. The driver then moves the files of the successful attempt into the
 * output.
 *
 * @param location the hidden directory that holds the attempts
 */
record DirectoryWriter(String location, Type.Struct schema)
    implements RemoteWriter<DirectoryWriter.TaskFiles> {
  /**
   * The files that one attempt of a task wrote.
   *
   * @param attempt the name of the attempt's directory
   * @param files the files, with paths relative to that directory
   */
  record TaskFiles(String attempt, List<Result.Output> files) implements Serializable {}

  @Override
  public Node columns() {
    return Node.of(schema);
  }

  @Override
  public TaskFiles write(Storage storage, int task, IOConsumer<FileOutputs> rows)
      throws IOException {
    String attempt = UUID.randomUUID().toString();
    StoragePath directory = storage.locate(location).resolve(attempt);
    List<Result.Output> files = new ArrayList<>();
    rows.accept(
        new FileOutputs() {
          @Override
          public OutputFile open(String partition) throws IOException {
            return directory.resolve(OutputDirectory.file(partition, task)).newFile();
          }

          @Override
          public void add(String partition, OutputFile file, FileSummary summary) {
            files.add(
                new Result.Output(
                    OutputDirectory.file(partition, task), summary.rows(), summary.bytes()));
          }
        });
    return new TaskFiles(attempt, files);
  }
}
