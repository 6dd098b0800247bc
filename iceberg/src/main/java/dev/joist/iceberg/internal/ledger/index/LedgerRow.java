package dev.joist.iceberg.internal.ledger.index;

/**
 * One row of a ledger table. A row is stored before the commit to which it belongs, so it counts
 * only if that attempt to commit succeeded.
 *
 * @param lookup the text by which the row is found, such as {@code batch/2026-03-01}
 * @param commit the number of the commit, in the sequence of a table's commits to its ledger
 * @param attempt tells apart the attempts that wanted to be the commit with that number
 * @param details a JSON object
 */
public record LedgerRow(String lookup, long commit, String attempt, String details) {}
