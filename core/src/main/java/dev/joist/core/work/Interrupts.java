package dev.joist.core.work;

import java.util.concurrent.CancellationException;

/**
 * Helpers for thread interrupts, which Joist treats as a request to cancel its work. Each method
 * leaves the interrupt flag of an interrupted thread set, so that the caller sees the interrupt
 * too.
 */
public final class Interrupts {
  /** Work that returns nothing. */
  public interface Action<E extends Exception> {
    void run() throws E;
  }

  /** Work that returns a value. */
  public interface Call<T, E extends Exception> {
    T call() throws E;
  }

  private Interrupts() {}

  /**
   * Restores the thread's interrupt flag after an {@link InterruptedException} has cleared it.
   * Returns a {@link CancellationException} for the caller to throw.
   */
  public static CancellationException cancellation() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted");
  }

  /** Sleeps, and throws {@link CancellationException} if the thread is interrupted. */
  public static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw cancellation();
    }
  }

  /**
   * Runs work that must happen even if the thread was interrupted, such as cleaning up. The
   * interrupt flag is cleared during the work, and restored afterwards.
   */
  public static <E extends Exception> void runDespite(Action<E> work) throws E {
    callDespite(
        () -> {
          work.run();
          return true;
        });
  }

  /** Like {@link #runDespite}, for work that returns a value. */
  public static <T, E extends Exception> T callDespite(Call<T, E> work) throws E {
    boolean interrupted = Thread.interrupted();
    try {
      return work.call();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
