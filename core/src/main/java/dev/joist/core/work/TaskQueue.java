package dev.joist.core.work;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/**
 * Runs tasks on {@link Workers}, and returns their results in queue order, whichever task ends
 * first. Output that is built from the results therefore does not depend on timing. Only one thread
 * may use a queue.
 */
public final class TaskQueue<T> {
  /** Takes the result of a task. */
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

  /** Adds a task whose result is to come before all the others. */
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

  /** Waits for the first task, and returns its result or throws what it threw. */
  public T take() throws IOException {
    return Workers.await(tasks.remove());
  }

  /**
   * Passes the oldest results to {@code taker}, waiting if necessary, until at most two tasks per
   * worker are left. That is enough to keep the workers busy.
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
}
