package dev.joist.iceberg.internal.ledger;

/** A ledger cannot be read, or another loader has just replaced one of its files. */
public final class DamagedLedger extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DamagedLedger(String cause) {
    super(cause);
  }
}
