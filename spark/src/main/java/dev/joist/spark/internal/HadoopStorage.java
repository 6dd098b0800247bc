package dev.joist.spark.internal;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Any of Hadoop's file systems. */
public record HadoopStorage(Configuration hadoop) implements Storage {
  @Override
  public StoragePath path(String name) throws IOException {
    try {
      return path(name, new Path(name.isEmpty() ? "." : name));
    } catch (RuntimeException badNameOrMissingConnector) {
      throw Failures.asStorageFailure(badNameOrMissingConnector);
    }
  }

  @Override
  public StoragePath localFile(java.nio.file.Path file) throws IOException {
    return path("file:" + file.toAbsolutePath().toUri().getPath());
  }

  HadoopPath path(String name, Path path) throws IOException {
    FileSystem files = path.getFileSystem(hadoop);
    // Its checksum files would go stale when a run without Hadoop replaces a table's version hint.
    if (files instanceof LocalFileSystem checksummed) {
      files = checksummed.getRaw();
    }
    return new HadoopPath(files, name, files.makeQualified(path));
  }
}
