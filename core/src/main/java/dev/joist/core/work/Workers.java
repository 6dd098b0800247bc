package dev.joist.core.work;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The thread pool for one run of Joist, such as one conversion. Tasks start in the order in which
 * they are submitted. With a thread count of 1 there is no pool, and each task runs on the calling
 * thread.
 */
public final class Workers implements AutoCloseable {
  private final int count;
  private final @Nullable ExecutorService pool;

  public Workers(int count) {
    this.count = count;
    pool = count == 1 ? null : Executors.newFixedThreadPool(count, Workers::newThread);
  }

  public int count() {
    return count;
  }

  <T> Future<T> submit(Callable<T> task) {
    if (pool != null) {
      return pool.submit(task);
    }
    FutureTask<T> inline = new FutureTask<>(task);
    inline.run();
    return inline;
  }

  /** Starts a task on a thread of its own, which does not keep the JVM alive. */
  public static <T> Future<T> inBackground(String threadName, Callable<T> task) {
    FutureTask<T> future = new FutureTask<>(task);
    Thread thread = new Thread(future, threadName);
    thread.setDaemon(true);
    thread.start();
    return future;
  }

  /** Waits for a task and returns its result. If the task failed, rethrows the task's exception. */
  public static <T> T await(Future<T> task) throws IOException {
    try {
      return task.get();
    } catch (InterruptedException e) {
      throw Interrupts.cancellation();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    }
  }

  /**
   * Waits for a task, and drops its result or failure. If this thread is interrupted, it interrupts
   * the task instead of waiting.
   */
  public static void awaitQuietly(Future<?> task) {
    try {
      task.get();
    } catch (ExecutionException unwanted) {
      // Nobody has asked for this task's result, so its failure changes nothing.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      task.cancel(/* mayInterruptIfRunning= */ true);
    }
  }

  /**
   * Drops the tasks that have not started, interrupts the running tasks, and waits up to a minute
   * for them to end.
   */
  @Override
  public void close() {
    if (pool == null) {
      return;
    }
    pool.shutdownNow();
    boolean interrupted = Thread.interrupted();
    try {
      pool.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "joist-worker");
    thread.setDaemon(true);
    return thread;
  }
}
