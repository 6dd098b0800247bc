package dev.joist.iceberg.internal.ledger;

/**
 * One load in the ledger.
 *
 * @param parent the load that was in effect before it; empty for none
 * @param sequence its snapshot's sequence number
 */
public record CommittedLoad(String id, String parent, long snapshot, long sequence) {}
