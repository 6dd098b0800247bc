package dev.joist.converter.key;

import dev.joist.core.tape.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * What a table holds from earlier runs, which competes with the records of this one for their keys.
 */
public interface ExistingKeys {
  ExistingKeys NONE = batchKeys -> {};

  /**
   * The keys of a run, once all its records are read. Keys and orders are {@link KeyBytes} and
   * {@link OrderBytes}.
   */
  interface BatchKeys {
    /** Gives each record's key. The bytes last only for the call. */
    void forEachKey(Consumer<ByteBuffer> taker) throws IOException;

    /** Returns false only if no record has this key. */
    boolean mayHave(ByteSink key) throws IOException;

    /** Enters a stored row, which wins if its order is greater than that of every record. */
    void enterRow(long number, ByteSink key, ByteSink order) throws IOException;

    /** Enters a key that was deleted at an order, so that no older record brings it back. */
    void enterDeletion(ByteSink key, ByteSink order) throws IOException;
  }

  void enter(BatchKeys batchKeys) throws IOException;

  /** Hears of a stored row that lost. */
  default void displace(long number) {}

  /** Hears of a key that a deleting record won. */
  default void noteDeletion(byte[] key, byte[] order) throws IOException {}
}
