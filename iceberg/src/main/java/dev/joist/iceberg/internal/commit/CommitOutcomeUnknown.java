package dev.joist.iceberg.internal.commit;

/** The catalog never said whether a commit happened, so the table may have it. */
public final class CommitOutcomeUnknown extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommitOutcomeUnknown(Exception cause) {
    super(cause);
  }
}
