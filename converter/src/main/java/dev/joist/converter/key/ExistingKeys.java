package dev.joist.converter.key;

import dev.joist.core.tape.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * The primary keys that a table holds from earlier runs. If a record of this run has the same key
 * as a stored row, the greater order-by value wins, and the record wins a tie.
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
    /** Passes each record's key to {@code taker}. The bytes are valid only during that call. */
    void forEachKey(Consumer<ByteBuffer> taker) throws IOException;

    /** Returns false only if no record has this key. */
    boolean mayHave(ByteSink key) throws IOException;

    /**
     * Adds a stored row as a candidate for its key. The row stays if its order-by value is greater
     * than that of every record with the key. Otherwise {@code number} is passed to {@link
     * ExistingKeys#displace}, if any record has the key.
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

  /** Called for each key whose winning record is a deletion, with that record's order-by value. */
  default void noteDeletion(byte[] key, byte[] order) throws IOException {}
}
