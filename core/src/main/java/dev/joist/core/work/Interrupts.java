package dev.joist.core.work;

import java.util.concurrent.CancellationException;

/**
 * An interrupt cancels a run. These methods keep the thread's flag set, so that its caller sees it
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
   * Sets the flag that an {@link InterruptedException} has cleared, and returns the exception to
   * throw.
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
   * Does work that a cancelled run still needs, such as cleaning up. The flag is cleared meanwhile,
   * and then restored.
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
