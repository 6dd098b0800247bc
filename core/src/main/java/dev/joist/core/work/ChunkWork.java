package dev.joist.core.work;

import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Runs all the work on one chunk of input as one task, and stores its results in the order of the
 * input. A chunk may have rows of a thousand parts, and a task for each would take longer to hand
 * over than to run. Only one thread may use an instance.
 */
public final class ChunkWork {
  private final TaskQueue<List<IORunnable>> running;
  private List<Callable<IORunnable>> next = new ArrayList<>();

  public ChunkWork(Workers workers) {
    running = new TaskQueue<>(workers);
  }

  /** Adds work on the current chunk. {@code store} gets its result on the calling thread. */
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
    running.add(
        () -> {
          List<IORunnable> stores = new ArrayList<>();
          for (Callable<IORunnable> work : all) {
            stores.add(work.call());
          }
          return stores;
        });
    running.keepShort(ChunkWork::store);
  }

  /** Waits until all results are stored. */
  public void finish() throws IOException {
    endChunk();
    running.drain(ChunkWork::store);
  }

  private static void store(List<IORunnable> stores) throws IOException {
    for (IORunnable store : stores) {
      store.run();
    }
  }
}
