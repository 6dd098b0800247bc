package dev.joist.iceberg.internal.commit;

/**
 * Thrown when the catalog never confirmed or refused a commit, so the table may or may not contain
 * the change.
 */
public final class CommitOutcomeUnknown extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommitOutcomeUnknown(Exception cause) {
    super(cause);
  }
}
