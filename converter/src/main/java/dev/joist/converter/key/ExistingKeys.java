package dev.joist.converter.key;

import dev.joist.core.tape.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * The primary keys that a table holds from earlier runs. If a record of this run has the same key
 * as a row stored in the table, the one with the greater value in the user's order-by field is
 * kept. On a tie, the new record is kept.
 *
 * <p>{@link #enter} is called first, once all records are read. {@link #displace} and {@link
 * #noteDeletion} then report the outcome.
 */
public interface ExistingKeys {
  ExistingKeys NONE = batchKeys -> {};

  /**
   * The primary keys of this run's records, once all are read. Keys are encoded by {@link
   * KeyBytes}, and order-by values by {@link OrderBytes}.
   */
  interface BatchKeys {
    /** Returns how many records there are. Several of them may have the same key. */
    long count();

    /** Passes each record's key to {@code taker}. The bytes are valid only during that call. */
    void forEachKey(Consumer<ByteBuffer> taker) throws IOException;

    /** Returns false only if no record has this key. */
    boolean mayHave(ByteSink key) throws IOException;

    /**
     * Adds a row of the table, to be compared with this run's records that have the same key. The
     * row is kept if no record has its key, or if the row has a greater order-by value than all
     * those records. Otherwise the row is reported to {@link ExistingKeys#displace}, identified by
     * {@code number}.
     */
    void enterRow(long number, ByteSink key, ByteSink order) throws IOException;

    /**
     * Adds a key that an earlier run deleted, with the deletion's order-by value, so that no older
     * record brings the key back.
     */
    void enterDeletion(ByteSink key, ByteSink order) throws IOException;
  }

  void enter(BatchKeys batchKeys) throws IOException;

  /**
   * Called for each stored row that a record replaces or deletes, with the number given to {@link
   * BatchKeys#enterRow}.
   */
  default void displace(long number) {}

  /**
   * Called for each primary key that a record of this run deletes, unless a newer record or row
   * overrides the deletion. {@code order} is the deleting record's order-by value.
   */
  default void noteDeletion(byte[] key, byte[] order) throws IOException {}
}
