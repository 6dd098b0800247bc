package dev.joist.iceberg.internal.commit;

import org.apache.iceberg.exceptions.CleanableFailure;

/** Thrown when other writers changed the table during every attempt to commit. */
final class CommitConflict extends RuntimeException implements CleanableFailure {
  private static final long serialVersionUID = 1L;

  CommitConflict() {
    super("another writer keeps changing the table");
  }
}
