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

/**
 * Runs the S3 requests of one {@link Upload} in the background. A semaphore that all uploads share
 * limits how many request bodies are being sent at once.
 */
final class Transfers {
  /**
   * The size of the process-wide semaphore that limits the memory and connections used by uploads.
   * A request holds permits while it sends its body. A body in memory takes permits in proportion
   * to its size, and a body on disk takes four.
   */
  private static final int PERMITS = 64;

  private static final Semaphore FREE = new Semaphore(PERMITS, /* fair= */ true);
  private static final int PERMITS_FOR_BODY_ON_DISK = 4;

  /**
   * How long {@link #stop} waits for the running requests. After {@code stop}, a request fails the
   * next time that it reads from its body, so only a stalled request reaches this timeout.
   */
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

  /** A callback that sends one S3 request with the given body. */
  interface Sender<T> {
    T send(RequestBody body, BodyChecksum checksum) throws IOException;
  }

  private final List<Future<?>> started = new CopyOnWriteArrayList<>();
  private volatile boolean stopped;

  /**
   * Starts a background request that sends {@code body}. It first waits for permits from the
   * semaphore that all uploads share. When the request ends, the permits and the body's memory are
   * released.
   */
  <T> Future<T> start(Body body, S3Path path, Sender<T> sender) {
    int permits =
        body.isInMemory()
            ? (int) Math.min(PERMITS, Math.max(1, body.size() * PERMITS / StoragePath.BYTES_AHEAD))
            : PERMITS_FOR_BODY_ON_DISK;
    try {
      FREE.acquire(permits);
    } catch (InterruptedException e) {
      throw Interrupts.cancellation();
    }
    return start(
        () -> {
          try {
            return sender.send(
                RequestBody.fromContentProvider(
                    () -> open(body), body.size(), "application/octet-stream"),
                BodyChecksum.of(body, path));
          } finally {
            body.release();
            FREE.release(permits);
          }
        });
  }

  /** Starts a request without a body. */
  synchronized <T> Future<T> start(Callable<T> request) {
    Future<T> result = S3Requests.inBackground(request);
    started.add(result);
    return result;
  }

  /**
   * Throws the exception of the first request that has already failed, if any. It does not wait for
   * running requests.
   */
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
   * Makes the running requests fail, and waits up to 3 seconds for them to end. The caller aborts
   * the multipart upload next, and a part that is still in flight during the abort could stay
   * stored in S3.
   */
  synchronized void stop() {
    stopped = true;
    boolean interrupted = Thread.interrupted();
    long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
    for (Future<?> request : started) {
      try {
        request.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException | TimeoutException expected) {
        // The upload is being abandoned, so it does not matter how the request ended.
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
          // Throw an unchecked exception, because the AWS SDK would retry the request after an
          // IOException.
          throw new CancellationException("stopped");
        }
        return in.read(into, at, length);
      }
    };
  }
}
