package dev.joist.spark.internal;

import dev.joist.inference.spi.source.Source;
import dev.joist.shaded.org.apache.commons.io.input.BoundedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file of a Hadoop file system, or a range of one that starts and ends between lines.
 *
 * @param fileSize and {@code modified}, as they were when it was looked up
 */
record HadoopFile(
    Configuration hadoop,
    String name,
    URI address,
    long start,
    long end,
    long fileSize,
    long modified)
    implements Source {
  @Override
  public long size() {
    return end - start;
  }

  @Override
  public boolean isKnownToBeLines() {
    return size() < fileSize;
  }

  @Override
  public boolean hasChanged() throws IOException {
    Path path = new Path(address);
    FileStatus now = path.getFileSystem(hadoop).getFileStatus(path);
    return now.getLen() != fileSize || now.getModificationTime() != modified;
  }

  @Override
  public InputStream open() throws IOException {
    return BoundedInputStream.builder().setInputStream(openAt(start)).setMaxCount(size()).get();
  }

  InputStream openAt(long offset) throws IOException {
    Path path = new Path(address);
    return open(path.getFileSystem(hadoop), path, offset);
  }

  static InputStream open(FileSystem files, Path path, long offset) throws IOException {
    FSDataInputStream in = files.open(path);
    try {
      if (offset > 0) {
        in.seek(offset);
      }
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
