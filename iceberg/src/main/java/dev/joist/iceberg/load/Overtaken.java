package dev.joist.iceberg.load;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.iceberg.exceptions.CleanableFailure;

/**
 * Another writer has changed the table, and a commit that was based on its earlier state has not
 * happened.
 */
final class Overtaken extends RuntimeException implements CleanableFailure {
  private static final long serialVersionUID = 1L;

  Overtaken() {
    super("another writer keeps changing the table");
  }

  /** Waits a little longer each time, and at random, so that writers who met do not meet again. */
  static void pause(int attempt) {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(10L << Math.min(attempt, 7)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }
}
