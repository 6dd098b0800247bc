package dev.joist.core.chunk;

import dev.joist.core.source.Source;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Opens a remote file up to 64 sources before its turn, so that parsing need not wait for a
 * download to start. Any thread may use it.
 */
final class EarlyDownloads implements Closeable {
  private static final int MOST_SOURCES = 64;

  private final List<Source> sources;
  private final Map<Integer, InputStream> opened = new HashMap<>();

  /** The sources that were taken or opened, or that need no early start. */
  private final BitSet settled = new BitSet();

  private long bytesAhead;

  EarlyDownloads(List<Source> sources) {
    this.sources = sources;
  }

  /** Returns the text of the source at an index. Each may be asked for only once. */
  synchronized TextStream take(int index) throws IOException {
    openMore(index);
    Source source = sources.get(index);
    InputStream early = opened.remove(index);
    bytesAhead -= early == null ? 0 : weight(source);
    settled.set(index);
    openMore(index + 1);
    return new TextStream(source, early);
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(opened.values().toArray(new InputStream[0]));
    opened.clear();
  }

  private void openMore(int next) throws IOException {
    int end = Math.min(sources.size(), next + MOST_SOURCES);
    for (int ahead = settled.nextClearBit(next); ahead < end; ahead = settled.nextClearBit(ahead)) {
      Source source = sources.get(ahead);
      long weight = weight(source);
      if (bytesAhead + weight > StoragePath.BYTES_AHEAD) {
        return;
      }
      settled.set(ahead);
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
