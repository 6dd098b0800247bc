package dev.joist.core.work;

import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs all the work on one chunk of input as one task, and stores the results in the order of the
 * input. A chunk may have rows of a thousand parts, and a task for each would take longer to hand
 * over than to run.
 *
 * <p>The workers also do the storing, one at a time. A worker that ends a task stores all results
 * whose turn has come, unless another worker is already doing so. Only one thread may call this
 * class's methods.
 */
public final class ChunkWork implements AutoCloseable {
  private final TaskQueue<Boolean> running;
  private final Queue<Results> unstored = new ConcurrentLinkedQueue<>();
  private final Lock storing = new ReentrantLock();
  private List<Callable<IORunnable>> next = new ArrayList<>();

  /** The calls that store one chunk's results. They are null until the chunk's work is done. */
  private static final class Results {
    volatile @Nullable List<IORunnable> stores;
  }

  public ChunkWork(Workers workers) {
    running = new TaskQueue<>(workers);
  }

  /**
   * Adds work on the current chunk. {@code store} gets its result on any thread, after the stores
   * of all earlier work. What it changes must not be used elsewhere until {@link #finish} returns.
   */
  public <T> void add(Callable<T> work, TaskQueue.Taker<T> store) {
    next.add(
        () -> {
          T result = work.call();
          return () -> store.take(result);
        });
  }

  /** Starts the work on the current chunk, and waits if too many chunks are unfinished. */
  public void endChunk() throws IOException {
    List<Callable<IORunnable>> all = next;
    if (all.isEmpty()) {
      return;
    }
    next = new ArrayList<>();
    Results results = new Results();
    unstored.add(results);
    running.add(
        () -> {
          List<IORunnable> stores = new ArrayList<>();
          for (Callable<IORunnable> work : all) {
            stores.add(work.call());
          }
          results.stores = stores;
          storeThoseInTurn();
          return true;
        });
    running.keepShort(done -> {});
  }

  /** Waits until all results are stored. */
  public void finish() throws IOException {
    endChunk();
    running.drain(done -> {});
  }

  /**
   * Drops the work whose results are not stored yet, so that their buckets can be closed. New work
   * may be added afterwards.
   */
  @Override
  public void close() {
    storing.lock();
    try {
      unstored.clear();
    } finally {
      storing.unlock();
    }
  }

  private void storeThoseInTurn() throws IOException {
    // The outer loop looks again after unlocking. Another worker may have ended its task just
    // before, and left its results to this one.
    while (storesInTurn() != null && storing.tryLock()) {
      try {
        for (List<IORunnable> stores = storesInTurn(); stores != null; stores = storesInTurn()) {
          // If a store fails, its results stay first in the queue, so that no later ones are
          // stored.
          unstored.element().stores = null;
          for (IORunnable store : stores) {
            store.run();
          }
          unstored.remove();
        }
      } finally {
        storing.unlock();
      }
    }
  }

  private @Nullable List<IORunnable> storesInTurn() {
    Results first = unstored.peek();
    return first == null ? null : first.stores;
  }
}
