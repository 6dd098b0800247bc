package dev.joist.spark.internal;

import dev.joist.inference.spi.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file of a Hadoop file system, or a range of one that starts and ends between lines.
 *
 * @param whole whether the range is all of the file
 */
record HadoopFile(
    Configuration hadoop, String name, URI address, long start, long end, boolean whole)
    implements Source {
  @Override
  public long size() {
    return end - start;
  }

  @Override
  public boolean isKnownToBeLines() {
    return !whole;
  }

  @Override
  public InputStream open() throws IOException {
    return BoundedInputStream.builder().setInputStream(openAt(start)).setMaxCount(size()).get();
  }

  InputStream openAt(long offset) throws IOException {
    Path path = new Path(address);
    FSDataInputStream in = path.getFileSystem(hadoop).open(path);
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
