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
 * Reads one version of an S3 object as a stream. A version is identified by the object's size and
 * ETag. The stream fetches ranges of up to 4 MiB in parallel, ahead of the caller that reads it.
 */
final class Download extends BlockInputStream {
  private static final int RANGE_BYTES = 4 << 20;

  /**
   * The size of the first request, 256 KiB. It is small because the reader may want only a footer
   * or a header.
   */
  private static final int FIRST_BYTES = 1 << 18;

  private record Request(RangeDownload range, Future<RangeDownload> result, long size) {}

  private final S3Path path;
  private final Version version;
  private final long end;
  private final Queue<Request> requests = new ArrayDeque<>();
  private long next;
  private long bytesAhead;

  /**
   * How many bytes may be requested ahead of what the caller has read. This limit grows as the
   * caller reads, up to {@link StoragePath#BYTES_AHEAD}.
   */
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

  /**
   * Opens the bytes from {@code start} to {@code end} of an object whose size and ETag are already
   * known. This method at once requests up to {@link StoragePath#BYTES_AHEAD} bytes in the
   * background, and returns without waiting.
   */
  static InputStream of(S3Path path, Version version, long start, long end) {
    Download download = new Download(path, version, start, end);
    download.window = StoragePath.BYTES_AHEAD;
    download.requestMore();
    return download;
  }

  /**
   * Opens the object from {@code start} to its end. The first 256 KiB are fetched before this
   * method returns, so a missing object fails here and not in the first read.
   */
  static InputStream from(S3Path path, long start) throws IOException {
    return startingWith(path, start, start + FIRST_BYTES, Long.MAX_VALUE);
  }

  /**
   * Like {@link #of}, for an object whose size and ETag are not known yet. This method waits for
   * the first response, which gives them.
   */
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
    // Remove the request only after it succeeds. A failed request stays at the head of the queue,
    // so that a later read fails again instead of skipping its bytes.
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
    RangeDownload first =
        new RangeDownload(
                path, known, start, known == null ? firstEnd : Math.min(firstEnd, known.size()))
            .get();
    if (first.version().isEmpty()) {
      return InputStream.nullInputStream();
    }
    Download download = new Download(path, first.version().get(), firstEnd, end);
    download.take(first);
    return download;
  }

  private void take(RangeDownload range) {
    current.release();
    current = range.bytes();
    in = current.open();
  }

  private void requestMore() {
    while (next < end && bytesAhead < window) {
      long size = Math.min(Math.min(RANGE_BYTES, window), end - next);
      RangeDownload range = new RangeDownload(path, version, next, next + size);
      requests.add(new Request(range, S3Requests.inBackground(range::get), size));
      next += size;
      bytesAhead += size;
    }
  }
}
