package dev.joist.s3;

import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;

/**
 * One version of an object as a stream. Its ranges are fetched in parallel, ahead of the reader.
 */
final class Download extends BlockInputStream {
  private static final int RANGE_BYTES = 4 << 20;

  /** The first range, for a reader that may want only a footer or a header. */
  private static final int FIRST_BYTES = 1 << 18;

  private record Request(Range range, Future<Range> result, long size) {}

  private final S3Path path;
  private final Version version;
  private final long end;
  private final Queue<Request> requests = new ArrayDeque<>();
  private long next;
  private long bytesAhead;

  /** How far it may run ahead. That grows with what the reader takes. */
  private long window;

  private Buffer current = new Buffer();
  private InputStream in = current.open();
  private boolean closed;

  private Download(S3Path path, Version version, long start, long end) {
    this.path = path;
    this.version = version;
    this.end = Math.min(end, version.size());
    next = start;
  }

  /** Starts on all of a range, and waits for none of it. */
  static InputStream of(S3Path path, Version version, long start, long end) {
    Download download = new Download(path, version, start, end);
    download.window = StoragePath.BYTES_AHEAD;
    download.requestMore();
    return download;
  }

  /**
   * Fetches a little at first. So a missing object is found out here, and not by the first read.
   */
  static InputStream from(S3Path path, long start) throws IOException {
    return startingWith(path, start, start + FIRST_BYTES, Long.MAX_VALUE);
  }

  /** Like {@link #of}, for an object whose version only the first reply will tell. */
  static InputStream from(S3Path path, long start, long end) throws IOException {
    return startingWith(path, start, Math.min(end, start + RANGE_BYTES), end);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (closed) {
      throw new IOException("the stream is closed");
    }
    int count = in.read(into, at, length);
    if (count >= 0) {
      return count;
    }
    window = Math.min(StoragePath.BYTES_AHEAD, window + 2 * current.size());
    requestMore();
    Request request = requests.peek();
    if (request == null) {
      return -1;
    }
    // A range that failed stays first, so that no later read passes over it.
    take(Workers.await(request.result()));
    bytesAhead -= requests.remove().size();
    return in.read(into, at, length);
  }

  @Override
  public void close() {
    closed = true;
    requests.forEach(request -> request.range().cancel());
    requests.clear();
    current.release();
  }

  private static InputStream startingWith(S3Path path, long start, long firstEnd, long end)
      throws IOException {
    Version known = path.version();
    Range first =
        new Range(path, known, start, known == null ? firstEnd : Math.min(firstEnd, known.size()))
            .get();
    if (first.version().isEmpty()) {
      return InputStream.nullInputStream();
    }
    Download download = new Download(path, first.version().get(), firstEnd, end);
    download.take(first);
    return download;
  }

  private void take(Range range) {
    current.release();
    current = range.bytes();
    in = current.open();
  }

  private void requestMore() {
    while (next < end && bytesAhead < window) {
      long size = Math.min(Math.min(RANGE_BYTES, window), end - next);
      Range range = new Range(path, version, next, next + size);
      requests.add(new Request(range, Store.inBackground(range::get), size));
      next += size;
      bytesAhead += size;
    }
  }
}
