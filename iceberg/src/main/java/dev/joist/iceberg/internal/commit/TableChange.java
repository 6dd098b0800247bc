package dev.joist.iceberg.internal.commit;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A change to a table whose data files, if it has any, are already written. {@link Committer} may
 * stage it several times, on later and later versions of the table, and closes it in the end.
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
   * Sets whether {@link #close} keeps the change's data files or deletes them. Called with true
   * before each commit request, and with false once no request can take effect any more.
   *
   * @throws IOException if the files are already deleted, because the JVM is shutting down
   */
  default void keepFiles(boolean keep) throws IOException {}

  /**
   * Returns the receipt. Called only after the catalog has confirmed the last staged attempt, or if
   * the change is empty.
   */
  R receipt();

  /**
   * Returns the receipt if this version of the table already contains the change, and otherwise
   * empty. Called after a commit request has failed, since the request may still have taken effect.
   */
  Optional<R> findIn(TableState table) throws IOException;

  @Override
  default void close() throws IOException {}
}
