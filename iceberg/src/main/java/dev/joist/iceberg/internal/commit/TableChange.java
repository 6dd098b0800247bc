package dev.joist.iceberg.internal.commit;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A change to a table whose data files, if it has any, are already written. {@link Committer} may
 * stage it several times, on later and later versions of the table, and closes it in the end.
 *
 * @param <R> the receipt that a commit returns
 */
public interface TableChange<R> extends Closeable {
  /** Returns a change that commits nothing, and has its receipt already. */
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
   * Returns whether the change is still right on a later version of the table. If not, it is
   * planned again.
   */
  default boolean holdsOn(TableState later) throws IOException {
    return false;
  }

  /** Starts an attempt. A change that creates the table overrides this. */
  default PinnedTransaction begin(TableState base) {
    return PinnedTransaction.on(base);
  }

  /** Adds the change's updates to an attempt. */
  void stage(PinnedTransaction attempt) throws IOException;

  /**
   * Says whether the table may refer to the change's data files. Unless it may, closing the change
   * deletes them.
   *
   * @throws IOException if the files are already deleted, because the JVM is shutting down
   */
  default void keepFiles(boolean keep) throws IOException {}

  /** Returns the receipt, once the catalog has confirmed the attempt that was staged last. */
  R receipt();

  /**
   * Returns the receipt if a version of the table has this change. It is asked after a request has
   * failed.
   */
  Optional<R> findIn(TableState table) throws IOException;

  @Override
  default void close() throws IOException {}
}
