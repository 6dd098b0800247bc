package dev.joist.iceberg.internal.ledger;

/**
 * Thrown when a table's {@link Ledger} (its record of loaded files) cannot be read. Either the
 * ledger is damaged, or another loader has just replaced one of its files.
 */
public final class DamagedLedger extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DamagedLedger(String cause) {
    super(cause);
  }
}
