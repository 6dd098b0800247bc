package dev.joist.s3;

import dev.joist.core.work.Interrupts;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Sends requests through one S3 client, and turns their failures into exceptions with messages for
 * users. Any thread may use an instance.
 */
final class S3Requests {
  /**
   * A 20-second timeout for cleanup requests, so that a run that is ending does not wait long for
   * an unreachable store.
   */
  static final AwsRequestOverrideConfiguration BRIEFLY =
      AwsRequestOverrideConfiguration.builder().apiCallTimeout(Duration.ofSeconds(20)).build();

  /**
   * The threads for background requests. The pool has no limit, because downloads and uploads limit
   * how many requests they start.
   */
  private static final ExecutorService BACKGROUND =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "joist-s3");
            thread.setDaemon(true);
            return thread;
          });

  private final Supplier<S3Client> builder;
  private final boolean deletes;
  private @Nullable S3Client client;

  /**
   * @param builder builds the client when the first request is sent
   * @param deletes whether objects may be deleted
   */
  S3Requests(Supplier<S3Client> builder, boolean deletes) {
    this.builder = builder;
    this.deletes = deletes;
  }

  static <T> Future<T> inBackground(Callable<T> task) {
    return BACKGROUND.submit(task);
  }

  /**
   * Sends a request, which the AWS SDK retries if necessary. If the request still fails, this
   * method throws an exception with the message "cannot {@code action}: reason".
   */
  <T> T call(String action, Function<S3Client, T> request) throws IOException {
    try {
      return request.apply(client());
    } catch (RuntimeException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("interrupted");
      }
      throw S3Errors.worded(action, e);
    }
  }

  /**
   * Like {@link #call}, but also works on a thread that was interrupted. The AWS SDK would refuse
   * to send from such a thread, so the interrupt flag is cleared during the request.
   */
  <T> T cleanUp(String action, Function<S3Client, T> request) throws IOException {
    return Interrupts.callDespite(() -> call(action, request));
  }

  boolean deletes() {
    return deletes;
  }

  synchronized void close() {
    if (client != null) {
      client.close();
      client = null;
    }
  }

  private synchronized S3Client client() {
    client = client != null ? client : builder.get();
    return client;
  }
}
