package dev.joist.iceberg.internal.ledger;

/**
 * One committed load, as recorded in a table's {@link Ledger} (its record of what it has loaded).
 *
 * @param parent the id of the previous load in the table's history, not counting loads that were
 *     rolled back; empty for none
 * @param sequence the sequence number of the load's snapshot
 */
public record CommittedLoad(String id, String parent, long snapshot, long sequence) {}
