package dev.joist.spark.internal;

import dev.joist.converter.sink.DataSet;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Lets each task write its own files, in the place that Spark's commit protocol gives its attempt.
 * So an attempt that fails, or is run twice, adds nothing to the output.
 */
public final class PartOutputFormat extends FileOutputFormat<String, PartOutputFormat.Contents> {
  /** The bytes of one file, whose key is its directory. */
  public interface Contents {
    void writeTo(String name, OutputStream out) throws IOException;
  }

  @Override
  public org.apache.hadoop.mapreduce.RecordWriter<String, Contents> getRecordWriter(
      TaskAttemptContext task) throws IOException {
    Path attempt = getDefaultWorkFile(task, "").getParent();
    int number = task.getTaskAttemptID().getTaskID().getId();
    return new org.apache.hadoop.mapreduce.RecordWriter<>() {
      @Override
      public void write(String directory, Contents contents) throws IOException {
        String name = DataSet.file(directory, number);
        Path file = new Path(attempt, name);
        try (OutputStream out =
            file.getFileSystem(task.getConfiguration()).create(file, /* overwrite= */ false)) {
          contents.writeTo(name, out);
        }
      }

      @Override
      public void close(TaskAttemptContext context) {}
    };
  }
}
