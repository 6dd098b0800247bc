package dev.joist.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * A Hadoop file system for local files under the scheme {@code flaky:}. The next {@link
 * #FAILURES_LEFT} attempts to create a Parquet file fail after writing a few bytes.
 */
public final class FlakyFileSystem extends RawLocalFileSystem {
  static final AtomicInteger FAILURES_LEFT = new AtomicInteger();

  @Override
  public URI getUri() {
    return URI.create("flaky:///");
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      boolean overwrite,
      int buffer,
      short replication,
      long block,
      Progressable progress)
      throws IOException {
    FSDataOutputStream out = super.create(file, overwrite, buffer, replication, block, progress);
    if (file.getName().endsWith(".parquet") && FAILURES_LEFT.getAndDecrement() > 0) {
      try (out) {
        out.write("PAR1, and no more".getBytes(UTF_8));
      }
      throw new IOException("the disk failed");
    }
    return out;
  }
}
