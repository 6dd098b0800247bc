package dev.joist.s3;

import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.work.Interrupts;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.utils.Md5Utils;

/** The requests of one upload, in the background. */
final class Transfers {
  /** What all uploads of the process may have on the way, in memory and in connections. */
  private static final int SHARES = 64;

  private static final Semaphore FREE = new Semaphore(SHARES, /* fair= */ true);
  private static final int SHARES_OF_A_FILE = 4;

  /** A body ends at its next block once it is stopped, so only a stalled request takes longer. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** Sends a body, given its MD5 as the header takes it. */
  interface Sender<T> {
    T send(RequestBody body, String md5) throws IOException;
  }

  private final List<Future<?>> started = new CopyOnWriteArrayList<>();
  private volatile boolean stopped;

  /** Starts a request, once there is room for it. The body is released after it. */
  <T> Future<T> start(Body body, Sender<T> sender) {
    int shares =
        body.isInMemory()
            ? (int) Math.min(SHARES, Math.max(1, body.size() * SHARES / StoragePath.BYTES_AHEAD))
            : SHARES_OF_A_FILE;
    try {
      FREE.acquire(shares);
    } catch (InterruptedException e) {
      throw Interrupts.cancellation();
    }
    return start(
        () -> {
          try {
            return sender.send(
                RequestBody.fromContentProvider(
                    () -> open(body), body.size(), "application/octet-stream"),
                Md5Utils.md5AsBase64(body.open()));
          } finally {
            body.release();
            FREE.release(shares);
          }
        });
  }

  /** Starts a request without a body. */
  synchronized <T> Future<T> start(Callable<T> request) {
    Future<T> result = Store.inBackground(request);
    started.add(result);
    return result;
  }

  /** Throws what a request that has ended threw. */
  void checkNoneFailed() throws IOException {
    for (Future<?> request : started) {
      if (request.isDone()) {
        Workers.await(request);
      }
    }
  }

  boolean haveEnded() {
    return started.stream().allMatch(Future::isDone);
  }

  boolean isStopped() {
    return stopped;
  }

  /**
   * Ends the requests early, and waits for that. A part that outlives the abort of its upload can
   * stay.
   */
  synchronized void stop() {
    stopped = true;
    boolean interrupted = Thread.interrupted();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (Future<?> request : started) {
      try {
        request.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException | TimeoutException expected) {
        // The upload is given up either way.
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private InputStream open(Body body) {
    InputStream in = body.open();
    return new BlockInputStream() {
      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        if (stopped) {
          // The SDK would retry after an IOException.
          throw new CancellationException("stopped");
        }
        return in.read(into, at, length);
      }
    };
  }
}
