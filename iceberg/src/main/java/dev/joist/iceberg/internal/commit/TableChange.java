package dev.joist.iceberg.internal.commit;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A change to a table whose data files, if it has any, are already written. {@link Committer} makes
 * one or more attempts to commit the change, and closes it in the end. Each attempt stages the
 * change, which means adding its updates to a new transaction on the table's latest version.
 *
 * @param <R> the receipt, which is the value that a successful commit returns
 */
public interface TableChange<R> extends Closeable {
  /** Returns an empty change. Committing it sends no request, and returns the given receipt. */
  static <R> TableChange<R> none(R receipt) {
    return new TableChange<>() {
      @Override
      public boolean isEmpty() {
        return true;
      }

      @Override
      public void stage(PinnedTransaction attempt) {}

      @Override
      public Optional<R> findIn(TableState table) {
        return Optional.of(receipt);
      }

      @Override
      public R receipt() {
        return receipt;
      }
    };
  }

  /** Returns whether there is nothing to commit, so that the catalog need not be asked. */
  default boolean isEmpty() {
    return false;
  }

  /**
   * Returns whether the change is still valid on a later version of the table. Called before each
   * retry. If false, the change is closed and a new change is planned.
   */
  default boolean holdsOn(TableState later) throws IOException {
    return false;
  }

  /**
   * Starts the transaction for one commit attempt. A change that creates the table overrides this.
   */
  default PinnedTransaction begin(TableState base) {
    return PinnedTransaction.on(base);
  }

  /**
   * Adds the change's updates to the transaction. Called once for each attempt, after {@link
   * #begin}.
   */
  void stage(PinnedTransaction attempt) throws IOException;

  /**
   * Sets whether {@link #close} keeps the change's data files or deletes them. {@link Committer}
   * passes true just before it sends a commit request, since the table may refer to the files from
   * then on. It passes false again once it knows that none of its requests for this change can take
   * effect.
   *
   * @throws IOException if the files are already deleted, because the JVM is shutting down
   */
  default void keepFiles(boolean keep) throws IOException {}

  /**
   * Returns the value that the successful commit returns to its caller. Called only after the
   * catalog has confirmed the latest commit attempt, or if the change is empty.
   */
  R receipt();

  /**
   * Looks for this change in a version of the table, and returns the commit's {@link #receipt} if
   * the change is there. Called after a commit request has failed, since the request may still have
   * taken effect.
   */
  Optional<R> findIn(TableState table) throws IOException;

  @Override
  default void close() throws IOException {}
}
