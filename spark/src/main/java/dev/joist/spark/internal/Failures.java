package dev.joist.spark.internal;

import dev.joist.core.storage.StorageException;
import dev.joist.inference.JoistException;
import java.util.concurrent.Callable;

/** Gives what goes wrong on a cluster the one-line cause that a local run would have. */
public final class Failures {
  private Failures() {}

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

  /** Words what Hadoop throws when it is given a path. */
  static StorageException asStorageFailure(RuntimeException failure) {
    return new StorageException(
        "Hadoop cannot use a path: " + failure.toString().lines().findFirst().orElse(""), failure);
  }
}
