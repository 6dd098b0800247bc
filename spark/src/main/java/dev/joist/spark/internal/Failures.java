package dev.joist.spark.internal;

import dev.joist.core.storage.StorageException;
import dev.joist.inference.JoistException;
import java.util.concurrent.Callable;

/** Turns failures of Spark and Hadoop into the one-line messages that a run without Spark gives. */
public final class Failures {
  private Failures() {}

  /**
   * Runs a Spark job, and rethrows any exception as a {@link JoistException}. Spark wraps the
   * exceptions that tasks throw, so this method searches the causes for one of Joist's own
   * exceptions and keeps its message.
   */
  public static <T> T worded(Callable<T> job) {
    try {
      return job.call();
    } catch (Exception failure) {
      Throwable cause = failure;
      while (cause.getCause() != null
          && !(cause instanceof JoistException || cause instanceof StorageException)) {
        cause = cause.getCause();
      }
      if (cause instanceof JoistException own) {
        throw own;
      }
      if (cause instanceof StorageException worded) {
        throw JoistException.cannot("run", worded);
      }
      throw new JoistException(
          "the Spark job failed: " + cause.toString().lines().findFirst().orElse(""), failure);
    }
  }

  /**
   * Wraps an unchecked exception that Hadoop threw for a path, such as for a bad name or a missing
   * connector.
   */
  static StorageException asStorageFailure(RuntimeException failure) {
    return new StorageException(
        "Hadoop cannot use a path: " + failure.toString().lines().findFirst().orElse(""), failure);
  }
}
