package dev.joist.iceberg.internal.load;

import dev.joist.core.work.Interrupts;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.iceberg.exceptions.CleanableFailure;

/**
 * Another writer has changed the table, and a commit that was based on its earlier state has not
 * happened.
 */
final class CommitConflict extends RuntimeException implements CleanableFailure {
  private static final long serialVersionUID = 1L;

  CommitConflict() {
    super("another writer keeps changing the table");
  }

  /** Waits a little longer each time, and at random, so that writers who met do not meet again. */
  static void pause(int attempt) {
    Interrupts.sleep(ThreadLocalRandom.current().nextLong(10L << Math.min(attempt, 7)));
  }
}
