package dev.joist.iceberg.internal.ledger.index;

/**
 * Thrown when a table's ledger (its record of loaded files) cannot be read. Either the ledger is
 * damaged, or another loader has just expired one of its files.
 */
public final class DamagedLedger extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DamagedLedger(String cause) {
    super(cause);
  }
}
