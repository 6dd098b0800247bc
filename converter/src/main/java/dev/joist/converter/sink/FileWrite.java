package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.StagedOutput;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The uncommitted output of one run: one Parquet file, or a directory of Parquet files. */
public final class FileWrite implements Write {
  /**
   * The name of the empty file that marks a directory written by a cluster as complete. Downstream
   * jobs wait for it.
   */
  private static final String SUCCESS_MARKER = "_SUCCESS";

  private final FileSink sink;
  private final Output output;
  private final Type.Struct schema;
  private final Node columns;
  private final List<Result.Output> files = new ArrayList<>();

  FileWrite(FileSink sink, Output output, Type.Struct schema) {
    this.sink = sink;
    this.output = output;
    this.schema = schema;
    columns = Node.of(schema);
  }

  @Override
  public Node columns() {
    return columns;
  }

  @Override
  public OutputFile open(String directory) throws IOException {
    return sink.open(directory);
  }

  @Override
  public void add(String directory, OutputFile file, FileSummary summary) {
    files.add(
        new Result.Output(
            sink.pathOf(OutputDirectory.file(directory, 0)), summary.rows(), summary.bytes()));
  }

  @Override
  public List<Result.Output> files() {
    return files;
  }

  @Override
  public Delegation<?> delegate() {
    if (!(output instanceof StagedOutput staged)) {
      throw new IllegalStateException("a cluster writes only to a file system");
    }
    return new Delegation<>(
        new DirectoryWriter(staged.directoryForTasks().location(), schema),
        tasks -> adopt(tasks, staged));
  }

  /** Makes the output and any file of rejected records visible, and returns the output's files. */
  public List<Result.Output> commit() throws IOException {
    sink.publish();
    return files;
  }

  private void adopt(List<DirectoryWriter.TaskFiles> tasks, StagedOutput staged)
      throws IOException {
    for (DirectoryWriter.TaskFiles task : tasks) {
      for (Result.Output file : task.files()) {
        staged.moveIn(
            staged.directoryForTasks().resolve(task.attempt()).resolveInUtf8(file.path()),
            file.path());
        files.add(new Result.Output(sink.pathOf(file.path()), file.rows(), file.bytes()));
      }
    }
    files.sort(Comparator.comparing(Result.Output::path));
    try (OutputFile marker = staged.file(SUCCESS_MARKER)) {
      marker.finish();
    }
  }
}
