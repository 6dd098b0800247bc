package dev.joist.iceberg.internal.ledger.index;

import java.io.IOException;

/** The stored rows of a ledger. */
public interface LedgerRows {
  LedgerRows NONE = (query, taker) -> {};

  /** Receives rows, in no particular order. A row may come more than once. */
  interface Taker {
    void take(LedgerRow row) throws IOException;

    /** Returns false if rows with this lookup, from commits up to this number, may be left out. */
    default boolean wants(String lookup, long highestCommit) {
      return true;
    }
  }

  /**
   * Passes the rows that a query matches to {@code taker}, which may itself make queries.
   *
   * @throws DamagedLedger if a file is missing or damaged
   */
  void find(LedgerQuery query, Taker taker) throws IOException;
}
