package dev.joist.core.chunk;

import dev.joist.core.source.Source;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Opens the sources (input files or streams) in order. A remote file is opened early, up to 64
 * sources before its turn, so that parsing does not have to wait for a download to start.
 */
final class ReadAhead implements Closeable {
  private static final int MOST_SOURCES = 64;

  private final List<Source> sources;
  private final Map<Integer, InputStream> opened = new HashMap<>();
  private int next;
  private int ahead;
  private long bytesAhead;

  ReadAhead(List<Source> sources) {
    this.sources = sources;
  }

  /** Returns the text of the next source. */
  TextStream next() throws IOException {
    openMore();
    Source source = sources.get(next);
    bytesAhead -= weight(source);
    TextStream text = new TextStream(source, opened.remove(next++));
    openMore();
    return text;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened.values().toArray(new InputStream[0]));
    opened.clear();
  }

  private void openMore() throws IOException {
    for (; ahead < Math.min(sources.size(), next + MOST_SOURCES); ahead++) {
      Source source = sources.get(ahead);
      long weight = weight(source);
      if (bytesAhead + weight > StoragePath.BYTES_AHEAD) {
        return;
      }
      if (weight > 0) {
        opened.put(ahead, source.open());
        bytesAhead += weight;
      }
    }
  }

  /**
   * Returns how many bytes of memory a source takes when it is opened early. Returns 0 for a source
   * that gains nothing from being opened early, such as a local file.
   */
  private static long weight(Source source) {
    return source.file().filter(file -> file.path().hasHighLatency()).isPresent()
        ? Math.min(Math.max(0, source.size()), StoragePath.BYTES_AHEAD)
        : 0;
  }
}
