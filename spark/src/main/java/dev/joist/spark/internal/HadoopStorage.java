package dev.joist.spark.internal;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** A {@link Storage} that reaches files through any of Hadoop's file systems. */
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
    // Bypass Hadoop's .crc checksum files by using the raw local file system. A Joist run without
    // Hadoop may later replace an Iceberg table's version-hint.text. That run would not update the
    // .crc file, so the checksum would no longer match.
    if (files instanceof LocalFileSystem checksummed) {
      files = checksummed.getRaw();
    }
    return new HadoopPath(files, name, files.makeQualified(path));
  }
}
