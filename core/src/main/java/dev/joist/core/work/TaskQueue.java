package dev.joist.core.work;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/**
 * Runs tasks on a thread pool ({@link Workers}), and returns their results in queue order,
 * whichever task ends first. Output that is built from the results therefore does not depend on
 * timing. Only one thread may use a queue.
 */
public final class TaskQueue<T> {
  /** A callback that receives the result of a task. */
  public interface Taker<T> {
    void take(T result) throws IOException;
  }

  private final Workers workers;
  private final Deque<Future<T>> tasks = new ArrayDeque<>();

  public TaskQueue(Workers workers) {
    this.workers = workers;
  }

  public void add(Callable<T> task) {
    tasks.add(workers.submit(task));
  }

  /**
   * Adds a task at the head of the queue, so that its result is returned before those of the tasks
   * already queued.
   */
  public void addFirst(Callable<T> task) {
    tasks.addFirst(workers.submit(task));
  }

  public int size() {
    return tasks.size();
  }

  /** Returns whether all the tasks have ended. */
  public boolean isDone() {
    return tasks.isEmpty() || (tasks.getLast().isDone() && tasks.stream().allMatch(Future::isDone));
  }

  /**
   * Removes the task at the head of the queue and waits for it. Returns the task's result, or
   * rethrows its exception.
   */
  public T take() throws IOException {
    Future<T> first = tasks.element();
    try {
      return Workers.await(first);
    } finally {
      // If the wait was interrupted, the task stays for discard.
      if (first.isDone()) {
        tasks.remove();
      }
    }
  }

  /**
   * Passes the oldest results to {@code taker}, waiting if necessary, until the queue has at most
   * two tasks per thread of the pool. That many are enough to keep the threads busy.
   */
  public void keepShort(Taker<T> taker) throws IOException {
    while (size() > 2 * workers.count()) {
      taker.take(take());
    }
  }

  /** Waits for all tasks, and passes their results to {@code taker} in order. */
  public void drain(Taker<T> taker) throws IOException {
    while (size() > 0) {
      taker.take(take());
    }
  }

  /** Drops all tasks, each with {@link Workers#awaitQuietly}. */
  public void discard() {
    tasks.forEach(Workers::awaitQuietly);
    tasks.clear();
  }
}
